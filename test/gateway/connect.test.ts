import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ERAS, type Era, textOf } from "../support/clients.ts";
import { TOOLYARD } from "../support/hub.ts";
import { freePort } from "../support/real-servers.ts";
import { startProxy } from "../upstream/proxy.ts";
import { type Puppet, Stage, until } from "./puppet.ts";
import { ENVELOPE, NS } from "./wire-client.ts";

const stage = new Stage();
const { hub } = stage;
const proxy = await startProxy();
let puppet: Puppet;
beforeAll(async () => {
  await hub.start();
  puppet = await stage.puppet({ era: "legacy" });
});
afterAll(() => stage.close());

function connect(key: string, era: Era, args = ["--url", `${hub.url}/mcp/`], HTTP_PROXY = proxy.url) {
  const env = { TOOLYARD_AGENT_KEY: key, HTTP_PROXY };
  const child = spawn(process.execPath, [TOOLYARD, "connect", ...args], { env });
  stage.defer(() => child.kill());
  const lines: string[] = [];
  let stderr = "";
  createInterface({ input: child.stdout }).on("line", (line) => lines.push(line));
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const messages = () => lines.map((line) => JSON.parse(line));
  const message = (id: unknown, method: string, params: object = {}) =>
    JSON.stringify({ jsonrpc: "2.0", id, method, params: era === "modern" ? { ...params, _meta: ENVELOPE } : params });
  const send = (...parts: Parameters<typeof message>) => child.stdin.write(`${message(...parts)}\n`);
  const answer = (id: unknown) =>
    until(() => messages().find((one) => one.id === id) ?? Promise.reject(new Error(stderr)));
  if (era === "legacy") send(0, "initialize", { protocolVersion: "2025-03-26", capabilities: {} });
  else send(0, "server/discover");
  const exited = once(child, "close").then(([code]) => ({ code, stderr }));
  const all = (method: string) => messages().filter((one) => one.method === `notifications/${method}`);
  return { child, lines, messages, message, send, answer, all, exited };
}

describe.each(ERAS)("a %s client", (era) => {
  test("gets an answer to all that it pipes in, and the command ends with its stdin", async () => {
    const client = connect(` ${(await stage.agent(puppet)).key}\n`, era);
    const large = client.message(1, "tools/call", puppet.call()).replace('"id":1', '"id":12345678901234567890');
    client.child.stdin.write(`\uFEFF${large}\r\n\n{"jsonrpc":"2.0","id":2,"method":"ping",\nnonsense\n[]\n`);
    client.send("huge", "tools/call", puppet.call({ filler: "x".repeat(17 * 2 ** 20) }));
    client.child.stdin.end(client.message(3, "tools/list"));
    expect((await client.exited).code).toBe(0);
    expect(client.lines.filter((line) => line.includes('"id":12345678901234567890,"result"'))).toHaveLength(1);
    expect((await client.answer(2)).error.code).toBe(-32700);
    expect((await client.answer("huge")).error.message).toContain("16 MiB");
    expect((await client.answer(3)).result.tools).toHaveLength(1);
    expect(client.messages().flatMap(({ id, error }) => (id === null ? error.code : []))).toEqual([-32700, -32600]);
    expect(client.lines).toHaveLength(7);
  });

  test("cancels its open calls when it is told to end", async () => {
    const client = connect((await stage.agent(puppet)).key, era);
    client.send(1, "tools/call", puppet.call({ mark: `ending ${era}`, gate: "never" }));
    await puppet.reached(`ending ${era}`);
    client.child.kill("SIGTERM");
    expect((await client.exited).code).toBe(0);
    expect((await client.answer(1)).error.message).toContain("may have run");
    const { id } = puppet.got("tools/call").at(-1);
    await until(() => expect(puppet.got("notifications/cancelled").at(-1).params.requestId).toBe(id));
  });

  test("rides out a crash of the hub, and does not repeat the call that it cut off", async () => {
    const client = connect((await stage.agent(puppet)).key, era);
    const notifications = { toolsListChanged: true, resourceSubscriptions: [puppet.uri] };
    if (era === "legacy") client.send(1, "resources/subscribe", { uri: puppet.uri });
    else client.send(1, "subscriptions/listen", { notifications });
    await (era === "legacy" ? client.answer(1) : until(() => expect(client.lines).toHaveLength(2)));
    client.send(2, "tools/call", puppet.call({ mark: `cut ${era}`, gate: "never" }));
    await puppet.reached(`cut ${era}`);

    await hub.stop("SIGKILL");
    expect(textOf((await client.answer(2)).result)).toContain("may have run");
    const subscriptions = puppet.got("resources/subscribe").length;
    client.send(3, "tools/call", puppet.call({ mark: `waited ${era}` }));
    client.send(4, "tools/call", puppet.call({ mark: `dropped ${era}` }));
    client.send(undefined, "notifications/cancelled", { requestId: 4 });
    await hub.start();

    expect(textOf((await client.answer(3)).result)).toBe("[]");
    await until(() => expect(client.all("tools/list_changed")).toHaveLength(1));
    await until(() => expect(puppet.got("resources/subscribe").length).toBeGreaterThan(subscriptions));
    client.send(
      5,
      "tools/call",
      puppet.call({ announce: "notifications/resources/updated", params: { uri: puppet.uri } }),
    );
    await until(() => expect(client.all("resources/updated")).toHaveLength(1));
    const runs = ["cut", "waited", "dropped"].map((mark) => puppet.got(`mark ${mark} ${era}`).length);
    expect(runs).toEqual([1, 1, 0]);
    if (era === "modern") {
      expect(client.all("subscriptions/acknowledged")).toHaveLength(1);
      expect(client.all("tools/list_changed")[0].params._meta).toEqual({ [`${NS}subscriptionId`]: 1 });
    }
    client.child.stdin.end();
    await client.exited;
  });

  test("is told that its key is wrong", async () => {
    const client = connect("tyk_wrong", era);
    expect((await client.answer(0)).error.message).toContain("unknown or has been revoked");
  });
});

test("a call that a stopping hub turns away is sent to the next one", async () => {
  const client = connect((await stage.agent(puppet)).key, "modern");
  client.send(1, "tools/call", puppet.call({ mark: "draining", gate: "drained" }));
  await puppet.reached("draining");
  const stopped = hub.stop();
  await until(async () => expect((await fetch(`${hub.url}/readyz`)).status).toBe(503));
  client.send(2, "tools/call", puppet.call({ mark: "turned away" }));
  client.send(3, "tools/list");
  await client.answer(3);
  puppet.open("drained");
  await stopped;
  await hub.start();
  for (const id of [1, 2]) expect(textOf((await client.answer(id)).result)).toBe("[]");
  expect(puppet.got("mark turned away")).toHaveLength(1);
});

test("a batch is answered as one", async () => {
  const client = connect((await stage.agent(puppet)).key, "legacy");
  const batch = [
    client.message(1, "ping"),
    client.message(undefined, "notifications/initialized"),
    client.message(2, "x"),
  ];
  client.child.stdin.end(`[${batch}]\n`);
  await client.exited;
  expect(client.messages()[1]).toMatchObject([
    { id: 1, result: {} },
    { id: 2, error: { code: -32601 } },
  ]);
});

test("a proxy, named with or without a scheme, is asked only for the way to another machine", async () => {
  const { key } = await stage.agent(puppet);
  expect(await connect(key, "legacy").answer(0)).toHaveProperty("result");
  expect(proxy.asked).toEqual([]);
  const remote = ["--url", hub.url.replace("127.0.0.1", "hub.test")];
  const refusal = await connect(key, "legacy", remote, new URL(proxy.url).host).answer(0);
  expect(refusal.error.message).toContain('The Host "hub.test');
  expect(await connect(key, "legacy", remote, "no proxy").exited).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^Toolyard's HTTP_PROXY is not an address/),
  });
});

test("the wait for a hub is bounded", async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  const client = connect("tyk_any", "legacy", ["--url", url, "--wait", "1"]);
  expect((await client.answer(0)).error.message).toContain(`The hub at ${url} cannot be reached`);
});

test("what another program says at that address stays off stdout", async () => {
  const server = createServer((_, response) => response.end("<html>\nHello</html>")).listen(0, "127.0.0.1");
  stage.defer(() => server.close());
  await once(server, "listening");
  const client = connect("tyk_any", "modern", ["--url", `http://127.0.0.1:${(server.address() as any).port}`]);
  expect((await client.answer(0)).error.message).toContain("no MCP message");
  expect(client.lines).toHaveLength(1);
});

test.each([
  ["", [], "TOOLYARD_AGENT_KEY"],
  ["tyk_any", ["--url", "localhost:18088"], "must be an address"],
])("the key %j with the arguments %j is refused", async (key, args, complaint) => {
  const client = connect(key, "legacy", args);
  expect(await client.exited).toEqual({ code: 2, stderr: expect.stringContaining(complaint) });
  expect(client.lines).toEqual([]);
});
