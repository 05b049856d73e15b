import { Pool } from "undici";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ERAS } from "../support/clients.ts";
import { type Puppet, Stage, until } from "./puppet.ts";
import { WireClient } from "./wire-client.ts";

const UPDATED = "notifications/resources/updated";

const stage = new Stage();
const { hub } = stage;
beforeAll(() => hub.start());
afterAll(() => stage.close());

async function sessionOn(puppet: Puppet) {
  const agent = await stage.agent(puppet);
  const client = await WireClient.start(hub, agent.key, "legacy");
  stage.defer(() => client.close());
  return { client, agent };
}

test.each(ERAS)("a subscription to a %s server is taken up when the server is back, or bound again", async (era) => {
  const puppet = await stage.puppet({ era });
  const { client, agent } = await sessionOn(puppet);
  const hearsUpdates = async () => {
    client.heard.length = 0;
    await until(async () => {
      await client.call(puppet.call({ announce: UPDATED, params: { uri: puppet.uri } }));
      expect(client.all(UPDATED)).not.toEqual([]);
    });
  };
  await client.request("resources/subscribe", { uri: puppet.uri });
  await hub.api("PUT", `/mcp/servers/${puppet.id}/toggle?enabled=false`);
  await hub.restart();
  await client.openStream();
  await hub.api("PUT", `/mcp/servers/${puppet.id}/toggle?enabled=true`);
  await hearsUpdates();

  const endings = () => puppet.got("resources/unsubscribe", "notifications/cancelled").length;
  const before = endings();
  await hub.api("PUT", `/agents/${agent.id}/tools`, []);
  await until(() => expect(endings()).toBe(before + 1));
  await hub.api("PUT", `/agents/${agent.id}/tools`, [`${puppet.name}__*`]);
  await hearsUpdates();

  await hub.api("POST", `/mcp/servers/${puppet.id}/refresh`);
  await hearsUpdates();
});

test("a server has one subscription for all who follow a resource, until the last one leaves", async () => {
  const puppet = await stage.puppet({ era: "legacy" });
  const sessions = [await sessionOn(puppet), await sessionOn(puppet)];
  for (const method of ["resources/subscribe", "resources/unsubscribe"]) {
    for (const { client } of sessions) {
      if (method === "resources/subscribe") await client.openStream();
      expect(puppet.got("resources/unsubscribe")).toEqual([]);
      await client.request(method, { uri: puppet.uri });
    }
  }
  await until(() => expect(puppet.got("resources/subscribe", "resources/unsubscribe")).toHaveLength(2));
});

test("a session that is ended cancels its calls, and stays ended after a restart", async () => {
  const puppet = await stage.puppet({ era: "legacy" });
  const { client } = await sessionOn(puppet);
  client.startCall(puppet.call({ mark: "open", gate: "never" }));
  await puppet.reached("open");
  expect((await client.fetch({ method: "DELETE" })).status).toBe(200);
  await until(() => expect(puppet.got("notifications/cancelled")).toHaveLength(1));
  await hub.restart();
  expect((await client.request("ping")).status).toBe(404);
});

test("a session that 10,000 abandoned ones have pushed out of memory goes on as it was", async () => {
  const puppet = await stage.puppet({ era: "legacy" });
  const { client, agent } = await sessionOn(puppet);
  await client.request("logging/setLevel", { level: "error" });
  const pool = new Pool(hub.url, { connections: 4, pipelining: 32 });
  const body = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-11-25" },
  });
  const request = {
    path: "/mcp",
    method: "POST",
    headers: { authorization: `Bearer ${agent.key}` },
    body,
    idempotent: true,
    blocking: false,
  };
  const ids = new Set();
  const abandon = async () => {
    for (let count = 0; count < 100; count++) {
      const response = await pool.request(request);
      ids.add(response.headers["mcp-session-id"]);
      await response.body.dump();
    }
  };
  await Promise.all(Array.from({ length: 100 }, abandon)).finally(() => pool.close());
  expect(ids.size).toBe(10_000);
  await client.call(puppet.call({ log: "info", message: "low" }, { log: "error", message: "high" }));
  expect(client.heard.map(({ params }) => params.data)).toEqual(["high"]);
});

test("a client that does not read is disconnected, and others are served", async () => {
  const puppet = await stage.puppet({ era: "legacy" });
  const { client } = await sessionOn(puppet);
  const flood = Array.from({ length: 48 }, (_, index) => ({ progress: index + 1, message: "x", times: 2 ** 20 }));
  const params = {
    ...puppet.call({ progress: 0.5 }, { gate: "flood" }, ...flood, { mark: "flooded" }),
    _meta: { progressToken: 1 },
  };
  const unread = await client.fetch({
    body: JSON.stringify({ jsonrpc: "2.0", id: "slow", method: "tools/call", params }),
  });
  puppet.open("flood");
  await puppet.reached("flooded");
  expect((await client.call(puppet.call())).result.content).toHaveLength(1);
  await expect(unread.text()).rejects.toThrow("terminated");
});
