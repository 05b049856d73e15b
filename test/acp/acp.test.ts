import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connectClient, ERAS, textOf } from "../support/clients.ts";
import { TestHub } from "../support/hub.ts";

const settings = {
  command: process.execPath,
  argsJson: [fileURLToPath(new URL("../fixtures/acp-agent.mjs", import.meta.url))],
};

let hub: TestHub;
let endpoint: any;
let agent: { id: string; key: string };

const prompt = (text?: string) => hub.call(agent.id, "coder__prompt", { prompt: text });
const report = async () => JSON.parse(textOf(await prompt("report")));

beforeAll(async () => {
  hub = await TestHub.start();
  endpoint = await hub.api("POST", "/acp/endpoints", { name: "coder", ...settings, cwd: hub.dataDir });
  agent = await hub.addAgent("lead", ["coder__prompt"]);
});
afterAll(() => hub.dispose());

test("an endpoint is a server with one tool, which only its own routes can change", async () => {
  expect(endpoint).toMatchObject({ managedBy: "acp", lastStatus: "connected", toolCount: 1 });
  expect(await hub.api("GET", "/mcp/servers")).toContainEqual(endpoint);
  expect(await hub.api("GET", "/acp/endpoints")).toEqual([endpoint]);
  expect(await hub.api("GET", "/tools/available")).toContainEqual(
    expect.objectContaining({ name: "coder__prompt", source: "acp" }),
  );
  for (const [method, rest] of [
    ["PUT", ""],
    ["PUT", "/toggle?enabled=false"],
    ["DELETE", ""],
  ] as const) {
    const refusal = await hub.request(method, `/mcp/servers/${endpoint.id}${rest}`, {});
    expect(refusal).toMatchObject({ code: 409, msg: expect.stringContaining(`/acp/endpoints/${endpoint.id}`) });
  }
  expect((await hub.request("DELETE", "/acp/endpoints/1")).code).toBe(404);
});

test("a fetched endpoint can be sent back, but a setting that endpoints lack is refused", async () => {
  const path = `/acp/endpoints/${endpoint.id}`;
  expect(await hub.api("PUT", path, endpoint)).toMatchObject({ name: endpoint.name, lastStatus: "connected" });
  expect(await hub.request("PUT", path, { ...endpoint, isolation: "per-agent" })).toMatchObject({
    code: 400,
    msg: "isolation: an ACP endpoint has no such setting; remove it.",
  });
});

test("settings can be tested, saved or not", async () => {
  expect(await hub.api("POST", `/acp/endpoints/${endpoint.id}/test`)).toMatchObject({
    success: true,
    discoveredTools: ["prompt"],
  });
  expect(await hub.api("POST", "/acp/endpoints/test", settings)).toMatchObject({ success: true });
  const missing = await hub.api("POST", "/acp/endpoints/test", { command: "no-such-agent" });
  expect(missing).toMatchObject({ success: false, message: expect.stringContaining("Command not found") });
});

test("prompts at the same time each get their own answer, without the agent's thoughts", async () => {
  const texts = Array.from({ length: 10 }, (_, index) => `${index} a b c ${index}`);
  const results = await Promise.all(texts.map((text) => prompt(`echo ${text}`)));
  expect(results).toEqual(texts.map((text) => ({ content: [{ type: "text", text: `${text} ` }] })));
  expect((await prompt("draw")).content).toEqual([{ type: "image", data: "AA==", mimeType: "image/png" }]);
  expect(await report()).toMatchObject({ cwd: hub.dataDir, closed: 11 });
});

test.each([
  ["refuse", /refused to go on/],
  ["fail", /Authentication required/],
  [undefined, /prompt: required/],
  ["crash", /exited with code 3/],
])("the prompt %s ends as an error, and the next one works", async (text, message) => {
  const result = await prompt(text);
  expect([result.isError, textOf(result)]).toEqual([true, expect.stringMatching(message)]);
  expect(textOf(await prompt("echo again"))).toBe("again ");
});

test.each(ERAS)("a %s client gets progress, and can cancel", async (era) => {
  const client = await connectClient(hub, agent.key, era);
  const { cancelled } = await report();
  const controller = new AbortController();
  const onprogress = ({ message }: any) => message === "Waiting" && controller.abort();
  await expect(
    client.callTool(
      { name: "coder__prompt", arguments: { prompt: "hang" } },
      { signal: controller.signal, onprogress },
    ),
  ).rejects.toThrow();
  await expect.poll(report, { timeout: 10_000 }).toMatchObject({ cancelled: cancelled + 1 });
  await client.close();
});

test.each([
  [true, "allow_once"],
  [false, "reject_once"],
])("a permission request waits for a person: %s gives %s", async (approve, chosen) => {
  const result = prompt("ask");
  await expect.poll(() => hub.api("GET", "/approvals"), { timeout: 10_000 }).toHaveLength(1);
  const [approval] = await hub.api("GET", "/approvals");
  expect(JSON.stringify(approval)).toMatch(/Delete the folder.*\/data|\/data.*Delete the folder/);
  await hub.api("POST", `/approvals/${approval.id}`, { approve });
  expect(textOf(await result)).toBe(chosen);
});

test("a permission request goes when its agent does", async () => {
  const { pid } = await report();
  const result = prompt("ask");
  await expect.poll(() => hub.api("GET", "/approvals"), { timeout: 10_000 }).toHaveLength(1);
  process.kill(pid, "SIGKILL");
  expect(await result).toMatchObject({ isError: true });
  await expect.poll(() => hub.api("GET", "/approvals"), { timeout: 10_000 }).toEqual([]);
});

test("disabling ends the process, and the endpoint is still one after a restart", async () => {
  const { pid } = await report();
  await hub.api("PUT", `/acp/endpoints/${endpoint.id}/toggle?enabled=false`);
  expect(() => process.kill(pid, 0)).toThrow();
  await hub.restart();
  await hub.api("PUT", `/acp/endpoints/${endpoint.id}`, { enabled: true });
  expect(textOf(await prompt("echo back"))).toBe("back ");
});
