import { afterAll, beforeAll, expect, test } from "vitest";
import { textOf } from "../support/clients.ts";
import { FORM, type Mode, type Puppet, Stage, until } from "./puppet.ts";
import { NS, WireClient } from "./wire-client.ts";

const stage = new Stage();
const { hub } = stage;
beforeAll(() => hub.start());
afterAll(() => stage.close());

const greetings = (puppet: Puppet) => puppet.got("start", "server/discover", "initialize").map(({ method }) => method);
const reconnect = (puppet: Puppet) => hub.api("POST", `/mcp/servers/${puppet.id}/refresh?force=true`);

async function spokenEra(puppet: Puppet) {
  expect(textOf(await hub.call((await stage.agent(puppet)).id, puppet.tool))).toBe("[]");
  return puppet.got("tools/call").at(-1).params._meta[`${NS}protocolVersion`] ? "modern" : "legacy";
}

test.each<[Mode, string[]]>([
  [{ era: "legacy" }, ["start", "server/discover", "initialize"]],
  [{ era: "legacy", onOtherEra: "ignore" }, ["start", "server/discover", "initialize"]],
  [{ era: "legacy", onOtherEra: "die" }, ["start", "server/discover", "start", "initialize"]],
])("%j is probed once", async (mode, expected) => {
  const puppet = await stage.puppet(mode);
  expect(greetings(puppet)).toEqual(expected);
  await reconnect(puppet);
  expect(greetings(puppet)).toEqual([...expected, "start", "initialize"]);
});

test.each<[Mode["era"], string, number]>([
  ["legacy", "legacy", 1],
  ["modern", "modern", 1],
  ["both", "modern", 2],
])("a server of era %s that starts after the probe's head start is spoken to as %s", async (era, spoken, starts) => {
  const { puppet, settings } = await stage.prepare({ era, startGate: "ready" });
  const adding = hub.addServer(settings);
  await until(() => expect(puppet.got("start")).toHaveLength(1));
  await new Promise((resolve) => setTimeout(resolve, 1500));
  puppet.open("ready");
  await adding;
  expect(await spokenEra(puppet)).toBe(spoken);
  expect(puppet.got("start")).toHaveLength(starts);
});

test.each<[Mode["era"], Mode]>([
  ["legacy", { era: "modern" }],
  ["legacy", { era: "modern", onOtherEra: "die" }],
  ["modern", { era: "legacy" }],
  ["modern", { era: "legacy", onOtherEra: "die" }],
])("a %s process that comes back as %j is detected again", async (era, mode) => {
  const puppet = await stage.puppet({ era });
  puppet.become(mode);
  expect((await reconnect(puppet)).lastStatus).toBe("connected");
  expect(await spokenEra(puppet)).toBe(mode.era);
});

test("a remote server that turns modern loses no call", async () => {
  const puppet = await stage.puppet({ era: "legacy" }, "http");
  puppet.become({ era: "modern" });
  expect(await spokenEra(puppet)).toBe("modern");
});

test("a call that began on a modern server is not run anew on a legacy one", async () => {
  const puppet = await stage.puppet({ era: "modern" });
  const client = await WireClient.start(hub, (await stage.agent(puppet)).key, "modern");
  const { requestState } = (await client.call(puppet.call(FORM))).result;
  puppet.become({ era: "legacy" });
  await reconnect(puppet);
  expect((await client.call({ ...puppet.call(FORM), requestState })).error.message).toContain("Start the call again");
  expect(puppet.got("tools/call")).toHaveLength(1);
});
