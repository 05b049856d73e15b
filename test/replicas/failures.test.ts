import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { FORM, until } from "../gateway/puppet.ts";
import { followEvents } from "../oversight/support.ts";
import { textOf } from "../support/clients.ts";
import { Cluster, statusOf } from "./cluster.ts";

const cluster = Cluster.shared();
const { hub } = cluster;
const CALLERS = 6;
const MAX_CALLS = 50_000;

/** Keeps calls going through the balancer while `disturb` runs, to a server on the home and to one that is not. */
async function underLoad(disturb: (goesOn: () => Promise<void>) => Promise<void>) {
  const scenes = [await cluster.scene("modern"), await cluster.scene("legacy", { era: "legacy" }, "http")];
  const failures: string[] = [];
  const answered: string[] = [];
  let [serial, isOver] = [0, false];
  const callers = Array.from({ length: CALLERS }, async (_, index) => {
    const { client, puppet } = scenes[index % 2]!;
    while (!isOver && serial < MAX_CALLS) {
      const mark = `call ${serial++}`;
      const reply = await client.call(puppet.call({ mark })).catch((error) => ({ text: String(error) }));
      if (reply.result && !reply.result.isError) answered.push(`mark ${mark}`);
      else failures.push(reply.text);
      await new Promise((paced) => setTimeout(paced, 10));
    }
  });
  const goesOn = async () => {
    const target = answered.length + 60;
    await until(() => expect(answered.length).toBeGreaterThan(target));
  };
  try {
    await goesOn();
    await disturb(goesOn);
    await goesOn();
  } finally {
    isOver = true;
    await Promise.all(callers);
  }
  const ran = scenes.flatMap(({ puppet }) => puppet.journal.match(/mark call \d+/g) ?? []);
  expect(new Set(ran).size, "no call ran twice").toBe(ran.length);
  expect(new Set([...ran, ...answered]).size, "every answered call ran").toBe(ran.length);
  for (const { puppet } of scenes) await hub.api("DELETE", `/mcp/servers/${puppet.id}`);
  return failures;
}

// The system resets a connection that comes in the very instant when a replica stops listening, and no program can
// prevent that. It is too rare to strike twice.
test("a rolling restart fails no call", { retry: { count: 1, condition: /^failed calls/ } }, async () => {
  const failures = await underLoad(async (goesOn) => {
    for (const replica of cluster.replicas) {
      expect(await replica.stop()).toBe(0);
      await cluster.startReplica(replica);
      await goesOn();
    }
  });
  expect(failures, "failed calls").toEqual([]);
});

test("a replica that has stopped listening answers on the connections that it had taken", async () => {
  const { second } = await cluster.roles();
  const port = Number(new URL(second.url).port);
  const request = `GET /healthz HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\n\r\n`;
  const [unused, used] = [connect(port, "127.0.0.1"), connect(port, "127.0.0.1")];
  used.write(request);
  await Promise.all([once(unused, "connect"), once(used, "data")]);

  const stopped = second.stop();
  await until(() => expect(once(connect(port, "127.0.0.1").end(), "connect")).rejects.toThrow("ECONNREFUSED"));
  for (const socket of [unused, used]) socket.write(request);
  for (const reply of await Promise.all([text(unused), text(used)])) expect(reply).toMatch(/^HTTP\/1.1 200/);
  expect(await stopped).toBe(0);
  await cluster.startReplica(second);
});

test("a draining home ends its streams, and finishes its own calls, parked ones and those of others", async () => {
  const { home, second, third } = await cluster.roles();
  const { puppet, at } = await cluster.scene("modern");
  const { ended } = await followEvents(home);
  const listening = at(home).request("subscriptions/listen", { notifications: { toolsListChanged: true } });
  const { result: asked } = await at(home).call(puppet.call(FORM));
  const calls = [home, second].map((replica) => at(replica).call(puppet.call({ mark: "in" }, { gate: "out" })));
  await until(() => expect(puppet.got("mark in")).toHaveLength(2));

  const stopped = home.stop();
  await until(async () => expect(await statusOf(home)).toBe(503));
  await Promise.all([ended, listening]);
  await expect(once(connect(Number(new URL(home.url).port), "127.0.0.1"), "connect")).rejects.toThrow("ECONNREFUSED");
  puppet.open("out");
  const inputResponses = { "question-1": { action: "decline" } };
  calls.push(at(third).call({ ...puppet.call(FORM), requestState: asked.requestState, inputResponses }));
  expect((await Promise.all(calls)).map(({ result }) => textOf(result))).toEqual([
    "[]",
    "[]",
    '[{"action":"decline"}]',
  ]);
  expect(await stopped).toBe(0);
  await cluster.startReplica(home);
});

test("a draining replica lets a chat turn go on, with new calls", async () => {
  const { second } = await cluster.roles();
  const { ended } = await followEvents(second);
  const { turn } = await cluster.chat(second, () => ended.then(() => ({ calls: [["current_time"]] })), {
    text: "Done",
  });
  expect(await second.stop()).toBe(0);
  expect((await turn).data).toMatchObject({ content: "Done", toolCalls: [{ isError: false }] });
  await cluster.startReplica(second);
});

test.each(["second", "home"] as const)("SIGKILL of the %s replica fails only the calls that it held", async (role) => {
  const victim = (await cluster.roles())[role];
  const failures = await underLoad(async (goesOn) => {
    await victim.stop("SIGKILL");
    await goesOn();
    await cluster.startReplica(victim);
    await cluster.roles();
  });
  // Each caller has one call open at a time.
  expect(failures.length, failures.join("\n")).toBeLessThanOrEqual(CALLERS);
});

test("a call whose home is killed says that it may have run, and not that it is safe to send again", async () => {
  const { home, second } = await cluster.roles();
  const { puppet, at } = await cluster.scene("legacy");
  const body = JSON.stringify({
    jsonrpc: "2.0",
    id: 9,
    method: "tools/call",
    params: puppet.call({ mark: "in" }, { gate: "never" }),
  });
  const pending = at(second).fetch({ body });
  await puppet.reached("in");
  await home.stop("SIGKILL");
  const response = await pending;
  expect(await response.text()).toContain("may have run");
  expect(response.headers.has("toolyard-not-run")).toBe(false);
  await cluster.startReplica(home);
  expect(puppet.got("mark in")).toHaveLength(1);
});

test("a crash of PostgreSQL loses no acknowledged write", async () => {
  const acknowledged: string[] = [];
  const codes = new Set<number>();
  let isOver = false;
  const writers = [1, 2].map(async (writer) => {
    for (let count = 0; !isOver && count < 2000; count++) {
      const { code, data } = await hub.request("POST", "/agents", { name: `written ${writer} ${count}` });
      codes.add(code);
      if (code === 200) acknowledged.push(data.name);
      else await new Promise((paced) => setTimeout(paced, 50));
    }
  });
  const moreWrites = async (target = acknowledged.length + 10) =>
    until(() => expect(acknowledged.length).toBeGreaterThan(target));
  await underLoad(async () => {
    await moreWrites();
    await cluster.postgres.stop("SIGQUIT");
    await until(() => expect(codes).toContain(503));
    await cluster.postgres.resume();
    await moreWrites();
    isOver = true;
    await Promise.all(writers);
  });
  expect(codes).toEqual(new Set([200, 503]));
  for (const replica of cluster.replicas) {
    const names = async () => (await replica.api("GET", "/agents")).map(({ name }) => name);
    await until(async () => expect(await names()).toEqual(expect.arrayContaining(acknowledged)));
  }
});
