import { afterEach, beforeEach, expect, test } from "vitest";
import * as z from "zod";
import publishedSchema from "../../docs/hub-file.schema.json" with { type: "json" };
import { HubFile } from "../../src/domain/hub-file.ts";
import { ADMIN_TOKEN, TestHub } from "../support/hub.ts";
import { plainServer } from "../support/plain-server.ts";

const env = { TOOLYARD_SECRET_KEY: "a-secret-key-that-both-hubs-share!" };
const SECRET = "sk-$NOT-a-reference-0123456789";

let source: TestHub;
let target: TestHub;
let agent: { id: string; key: string };

beforeEach(async () => {
  [source, target] = await Promise.all([TestHub.start({ env }), TestHub.start({ env })]);
  await source.addServer({
    ...plainServer("My notes", ["a.b", "purge"], {
      args: ["--token", "short"],
      env: { KEY: SECRET.replace("$", "$$$$"), DIR: "${HOME}" },
    }),
    alias: "notes",
  });
  const provider = await source.api("POST", "/providers", {
    name: "claude",
    type: "anthropic",
    apiKey: "provider-key",
  });
  agent = await source.addAgent("reader", ["notes__*", { toolName: "notes__purge", enabled: false }, "current_time"], {
    providerId: provider.id,
  });
});
afterEach(() => Promise.all([source.dispose(), target.dispose()]));

const variables = {
  NOTES_TOKEN: "short",
  NOTES_TOOLS: '["a.b","purge"]',
  NOTES_KEY: SECRET,
  CLAUDE_APIKEY: "provider-key",
};
const apply = (hub: TestHub, file: object, query = "", given: object = variables) =>
  hub.request("POST", `/apply${query}`, { file, variables: given });
const raw = (hub: TestHub, path: string, body?: Uint8Array) =>
  fetch(`${hub.url}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    body,
  });
const backupOf = async (hub: TestHub) => Buffer.from(await (await raw(hub, "/backup")).arrayBuffer());

test("an export holds no secret, and makes an empty hub the same", async () => {
  const file = await source.api("GET", "/export");
  expect(file.secrets).toEqual(Object.keys(variables));
  expect(file.servers[1]).toMatchObject({
    args: [expect.any(String), "--token", "${NOTES_TOKEN}"],
    env: { DIR: "${HOME}" },
  });
  expect(JSON.stringify(file)).not.toMatch(/short|a-reference|provider-key/);

  const plan = await apply(target, file, "?dryRun=true");
  expect(plan.data.changes.map(({ action, name }: any) => `${action} ${name}`)).toEqual([
    "create My notes",
    "create claude",
    "create reader",
  ]);
  expect(await target.api("GET", "/mcp/servers")).toHaveLength(1);
  expect(await apply(target, file)).toEqual(plan);
  expect(await target.api("GET", "/export")).toEqual(file);
  const tools = await target.api("GET", "/agents/2/effective-tools");
  expect(tools).toEqual(await source.api("GET", `/agents/${agent.id}/effective-tools`));
  expect((await target.call("2", tools[1].name)).structuredContent).toMatchObject({
    argv: ["--token", "short"],
    env: { KEY: SECRET },
  });
});

test("on its own hub a file needs no secrets, changes only what was edited, and prunes only when asked", async () => {
  const file = await source.api("GET", "/export");
  expect((await apply(source, file, "", {})).data.changes).toEqual([]);
  file.servers[1].excludeTools = ["a.b"];
  file.agents.shift();
  expect((await apply(source, file, "", {})).data.changes).toEqual([
    { action: "update", kind: "server", name: "My notes", fields: ["excludeTools"] },
  ]);
  expect(await source.api("GET", `/agents/${agent.id}/effective-tools`)).toMatchObject([{ name: "current_time" }]);
  expect((await apply(source, file, "?prune=true", {})).data.changes).toMatchObject([
    { action: "delete", name: "default" },
  ]);
  expect(await source.api("GET", "/agents")).toMatchObject([{ name: "reader" }]);
});

test("a generated name is never one that the settings refer to", async () => {
  await source.api("POST", "/mcp/servers", { name: "b", command: "x", enabled: false, envJson: { T: "${NOTES_KEY}" } });
  const file = await source.api("GET", "/export");
  expect(file.secrets).not.toContain("NOTES_KEY");
  expect((await apply(source, file, "", {})).data.changes).toEqual([]);
});

test("a stored secret fills only its own server's place", async () => {
  const add = (name: string, envJson: object) =>
    source.api("POST", "/mcp/servers", { name, command: "x", enabled: false, envJson });
  const first = await add("db", { RO_PASSWORD: "first" });
  await add("db ro", { PASSWORD: "second" });
  const file = await source.api("GET", "/export");
  await source.api("DELETE", `/mcp/servers/${first.id}`);
  expect((await apply(source, file, "", { DB_RO_PASSWORD_2: "second" })).msg).toContain("no value for DB_RO_PASSWORD.");
});

test("a file with any fault changes nothing", async () => {
  const file = await source.api("GET", "/export");
  const before = await target.api("GET", "/export");
  const withAgent = (faulty: object) => ({ ...file, agents: [...file.agents, { name: "last", ...faulty }] });
  expect((await apply(target, file, "", {})).msg).toMatch(/no value for .*NOTES_KEY/);
  expect((await apply(target, withAgent({ tools: [{ server: "gone", tool: "*" }] }))).msg).toMatch(
    /agent "last".*no server "gone"/,
  );
  expect((await apply(target, withAgent({ tools: [{ tool: "notes__purge" }] }))).msg).toMatch(/no built-in tool/);
  expect((await apply(target, withAgent({ name: "READER" }))).code).toBe(409);
  expect((await apply(target, { ...file, version: 2 })).msg).toMatch(/newer Toolyard/);
  expect(await target.api("GET", "/export")).toEqual(before);
});

test("the published schema is the file's", () => {
  expect(publishedSchema).toEqual(z.toJSONSchema(HubFile, { io: "input" }));
});

test("a backup replaces all of another running hub's data, keys included", async () => {
  const { id } = await target.addServer(plainServer("doomed"));
  const { pid } = (await target.call("1", "doomed__echo")).structuredContent;
  const doomed = await target.addAgent("doomed", ["*"]);
  const backup = await backupOf(source);
  expect(backup.toString("latin1")).not.toMatch(/a-reference|provider-key/);

  expect((await raw(target, "/restore", backup)).status).toBe(200);
  expect(await target.api("GET", "/export")).toEqual(await source.api("GET", "/export"));
  expect(await target.api("GET", `/mcp/servers/${id}`)).toMatchObject({ name: "My notes", lastStatus: "connected" });
  expect(() => process.kill(pid, 0)).toThrow();
  const ping = (key: string) =>
    fetch(`${target.url}/mcp`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}` },
      body: '{"jsonrpc":"2.0","id":1,"method":"ping"}',
    });
  expect([(await ping(agent.key)).status, (await ping(doomed.key)).status]).toEqual([200, 401]);
});

test("a backup that is cut short, is none, or has another key is refused", async () => {
  const stranger = await TestHub.start();
  const [foreign, own] = [await backupOf(stranger), await backupOf(target)];
  await stranger.dispose();
  const before = await source.api("GET", "/export");
  const restore = async (body: Uint8Array) => (await raw(source, "/restore", body)).json();
  expect(await restore(foreign)).toMatchObject({ code: 422, msg: expect.stringContaining("secret key") });
  for (const body of [
    own.subarray(0, own.length / 2),
    Buffer.from("not a database at all, though long enough"),
    Buffer.alloc(0),
  ]) {
    expect(await restore(body)).toMatchObject({
      code: 400,
      msg: expect.stringContaining("not a whole Toolyard backup"),
    });
  }
  expect(await source.api("GET", "/export")).toEqual(before);
});
