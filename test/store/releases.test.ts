import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { until } from "../gateway/puppet.ts";
import { connectClient } from "../support/clients.ts";
import { TestHub } from "../support/hub.ts";
import { plainServer } from "../support/plain-server.ts";
import { WITHOUT_ROOM } from "./support.ts";

const SECRET_KEY = "the secret key of the stored test data";
const AGENT_KEY = "tyk_Gj-2B2-Jqo41eHz4AtlN39ahhBMJMwXJsY34co3fL9k";
const VIEWER_TOKEN = "tyt_qarlPEMU8-Wr52i_8RtIV_LmiZpO4jakDN2wDJfycNs";

describe("a data folder of release 0.1.0", () => {
  // The log would otherwise prune the stored calls for their age.
  const hub = new TestHub({ env: { TOOLYARD_CALL_LOG_DAYS: "3650", PLAIN_SERVER: plainServer("").argsJson[0] } });
  const get = (path: string) => hub.api("GET", path);

  beforeAll(async () => {
    const database = new Libsql(join(hub.dataDir, "toolyard.db"));
    database.exec(readFileSync(new URL("releases/0.1.0.sql", import.meta.url), "utf8"));
    database.close();
    writeFileSync(join(hub.dataDir, "secret-key"), `${SECRET_KEY}\n`);
    // An upgrade that finds no room has to leave it whole too.
    const cramped = new TestHub({ dataDir: hub.dataDir, command: WITHOUT_ROOM });
    await expect(cramped.start().finally(() => cramped.stop())).rejects.toThrow(/cannot start.*disk has room/);
    await hub.start();
    await until(async () => expect((await get("/mcp/servers/2")).lastStatus).toBe("connected"));
  });
  afterAll(() => hub.dispose());

  test("has its servers, their secrets and the review of their tools", async () => {
    expect(await get("/mcp/servers")).toMatchObject([
      { id: "1", name: "workspace", builtin: true, enabled: false },
      { id: "2", name: "notes", description: "Notes, 笔记", prefixTools: false, toolChanges: "review" },
      { id: "3", name: "remote", transport: "streamable_http", headersJson: '{"Authorization":"Bea****5678"}' },
    ]);
    expect((await hub.call("1", "read")).structuredContent.env.API_KEY).toBe("sk-a-stored-secret-1234");
    expect((await get("/mcp/servers/2/tools/changes")).changes).toMatchObject([
      { tools: [{ tool: "erase", kind: "added" }] },
    ]);
    expect((await hub.request("POST", "/agents/1/tools/erase/call")).code).toBe(404);
  });

  test("has its agents, their bindings and their keys", async () => {
    expect(await get("/agents")).toMatchObject([{ name: "default" }, { name: "writer", providerId: "1" }]);
    expect(await get("/agents/2/tools")).toEqual([
      { toolName: "notes__*", serverId: "2", status: "connected" },
      { toolName: "current_time", serverId: null, status: "connected", returnDirect: false },
      { toolName: "gone__*", serverId: "4", status: "orphan", approval: true },
    ]);
    const client = await connectClient(hub, AGENT_KEY, "modern");
    const { tools } = await client.listTools().finally(() => client.close());
    expect(tools.map(({ name }) => name).sort()).toEqual(["current_time", "read"]);
  });

  test("has its provider and its conversation", async () => {
    expect(await get("/providers")).toMatchObject([{ name: "local", type: "anthropic", apiKey: "sk-****9012" }]);
    expect((await get("/conversations/1")).messages).toMatchObject([
      { role: "user", content: "What time is it?" },
      { toolCalls: [{ name: "current_time", result: expect.stringContaining("Saturday") }] },
      { role: "assistant", content: "It is late." },
    ]);
  });

  test("has its logged calls, with their payloads and totals", async () => {
    const period = "from=2027-01-02T16:00:00Z&to=2027-01-02T16:22:00Z";
    const { calls } = await get(`/calls?${period}`);
    expect(calls).toMatchObject([
      { agentId: "2", tool: "current_time", interface: "chat", outcome: "ok", durationMs: 85 },
      { agentId: "1", tool: "missing", interface: "rest", outcome: "unknown_tool" },
      { agentId: "1", serverId: "2", tool: "read", time: "2027-01-02T16:21:58.773Z", responseBytes: 1130 },
    ]);
    expect((await get(`/calls/${calls[0].id}`)).payload.arguments.text).toBe('{"timezone":"UTC"}');
    expect((await get(`/calls/totals?${period}&agentId=2`)).total).toMatchObject({ calls: 1, latencyMs: { max: 85 } });
  });

  test("has its token and its log of admin changes, and gives no id again", async () => {
    expect((await hub.request("GET", "/agents", undefined, VIEWER_TOKEN)).code).toBe(200);
    expect((await get("/changes")).changes.at(-1)).toMatchObject({ id: "1", method: "POST", subject: "notes" });
    expect((await hub.api("POST", "/mcp/servers", { name: "gone", command: "node", enabled: false })).id).toBe("5");
  });
});
