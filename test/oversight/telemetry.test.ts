import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../gateway/puppet.ts";
import { connectClient } from "../support/clients.ts";
import { onPath, provideFromDebian } from "../support/programs.ts";
import { addToken } from "./support.ts";

const TRACE_ID = "0af7651916cd43dd8448eb211c80319c";
const CALLER_SPAN = "b7ad6b7169203331";
const traceparent = `00-${TRACE_ID}-${CALLER_SPAN}-01`;

async function stageWith(env: Record<string, string> = {}) {
  const stage = new Stage();
  onTestFinished(() => stage.close());
  await stage.hub.start(env);
  const puppet = await stage.puppet({ era: "legacy" });
  return { hub: stage.hub, puppet, agent: await stage.agent(puppet) };
}

/** Prometheus's own check of the format. conda-forge's package leaves it out. */
async function providePromtool() {
  const promtool = await provideFromDebian("prometheus", () => onPath("promtool"));
  if (promtool) return promtool;
  throw new Error(
    "This test needs promtool on the PATH. It comes with Prometheus (on Debian: the package prometheus).",
  );
}

/** Makes one traced call. Gives what the server was told, and what an OTLP receiver had when the hub had stopped. */
async function traceCall(env: Record<string, string>) {
  const exports: Buffer[] = [];
  const receiver = createServer(async (request, response) => {
    if (request.url === "/v1/traces") exports.push(await buffer(request));
    response.end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void receiver.close());
  await once(receiver, "listening");
  const endpoint = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const { hub, puppet, agent } = await stageWith({ OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, ...env });
  const client = await connectClient(hub, agent.key, "modern");
  await client.callTool({ ...puppet.call({ mark: "private" }), _meta: { traceparent } });
  await client.close();
  await hub.stop();
  return { exported: Buffer.concat(exports), upstream: puppet.got("tools/call")[0].params._meta.traceparent };
}

test("a span joins the caller's trace, and the server's joins it", async () => {
  const { exported, upstream } = await traceCall({
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_SERVICE_NAME: "edge",
  });
  const [{ resource, scopeSpans }] = JSON.parse(`${exported}`).resourceSpans;
  const { spans } = scopeSpans[0];
  expect(spans).toMatchObject([{ name: "tools/call p1__run", traceId: TRACE_ID, parentSpanId: CALLER_SPAN }]);
  expect(upstream).toBe(`00-${TRACE_ID}-${spans[0].spanId}-01`);
  expect(resource.attributes).toContainEqual({ key: "service.name", value: { stringValue: "edge" } });
  expect(`${exported}`).not.toContain("private");
});

test("traces go out as protobuf by default", async () => {
  expect((await traceCall({})).exported.toString("hex")).toContain(TRACE_ID);
});

test("with traces off, the caller's context reaches the server as it is", async () => {
  expect(await traceCall({ OTEL_SDK_DISABLED: "true" })).toEqual({ exported: Buffer.alloc(0), upstream: traceparent });
});

test("metrics count from the start, need a token, and have no label that a caller chose", {
  timeout: 300_000,
}, async () => {
  const promtool = await providePromtool();
  const { hub, puppet, agent } = await stageWith();
  await hub.call(agent.id, puppet.tool);
  for (const name of ["made_up", "made_up_too"]) await hub.request("POST", `/agents/${agent.id}/tools/${name}/call`);
  const scrape = (token: string) => fetch(`${hub.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect((await scrape(agent.key)).status).toBe(401);

  const { token } = await addToken(hub, "prometheus", "viewer");
  const { name } = await hub.api("GET", `/agents/${agent.id}`);
  const text = await (await scrape(token)).text();
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'toolyard_calls_total{server="p1",outcome="ok"} 1',
      'toolyard_calls_total{server="(none)",outcome="unknown_tool"} 2',
      'toolyard_call_duration_seconds_bucket{server="p1",le="262.144"} 1',
      `toolyard_agent_calls_total{agent="${name}",outcome="ok"} 1`,
      `toolyard_agent_calls_total{agent="${name}",outcome="unknown_tool"} 2`,
      'toolyard_server_up{server="p1"} 1',
      "toolyard_calls_in_flight 0",
    ]),
  );
  expect(text).not.toContain("made_up");
  const lint = spawnSync(promtool, ["check", "metrics"], { input: text, encoding: "utf8" });
  expect({ status: lint.status, problems: lint.stdout + lint.stderr }).toEqual({ status: 0, problems: "" });
  await hub.api("DELETE", `/mcp/servers/${puppet.id}`);
  expect(await (await scrape(token)).text()).not.toContain('"p1"');
});
