import { sql } from "kysely";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Signal } from "../../src/domain/signal.ts";
import { Approvals } from "../../src/oversight/approvals.ts";
import { EventFeed } from "../../src/oversight/event-feed.ts";
import { encode } from "../../src/protocol/raw-json.ts";
import { ApprovalRows } from "../../src/store/approval-rows.ts";
import { Bus } from "../../src/store/bus.ts";
import { FORM, type Puppet, Stage, until } from "../gateway/puppet.ts";
import { connectClient, ERAS, type Era, textOf } from "../support/clients.ts";
import { ADMIN_TOKEN } from "../support/hub.ts";
import { addToken, followEvents, pendingOf, SILENT, scratchDatabase, storedBytes } from "./support.ts";

const stage = new Stage();
const { hub } = stage;
let puppet: Puppet;
let approver: string;
let agents = 0;

beforeAll(async () => {
  await hub.start();
  puppet = await stage.puppet({ era: "modern" });
  approver = (await addToken(hub, "on call", "approver")).token;
});
afterAll(() => stage.close());

const guardedAgent = (settings = {}) =>
  hub.addAgent(`guarded ${++agents}`, [{ toolName: "*", approval: true }], settings);
const decide = (id: string, approve: boolean) => hub.request("POST", `/approvals/${id}`, { approve }, approver);
const runs = (mark: string) => puppet.got(`mark ${mark}`).length;
const restCall = (agentId: string, body: unknown) =>
  hub.request("POST", `/agents/${agentId}/tools/${puppet.tool}/call`, body);

async function clientOf(key: string, era: Era) {
  const client = await connectClient(hub, key, era, {
    capabilities: { elicitation: {} },
    prepare: (client) =>
      client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { name: "Ada" } })),
  });
  stage.defer(() => client.close());
  return client;
}

describe.each(ERAS)("a %s client's call", (era) => {
  test("waits with progress, and one approval covers its rounds", async () => {
    const agent = await guardedAgent();
    const progress: number[] = [];
    const params = puppet.call({ mark: era }, { progress: 1 }, FORM, { progress: 1 }, FORM);
    const result = (await clientOf(agent.key, era)).callTool(params, {
      onprogress: (step) => progress.push(step.progress),
    });
    const approval = await pendingOf(hub, agent.id);
    expect(approval).toMatchObject({ kind: "call", title: puppet.tool, arguments: params.arguments });
    await until(() => expect(progress).not.toEqual([]));
    expect(runs(era)).toBe(0);

    const decisions = await Promise.all([decide(approval.id, true), decide(approval.id, true)]);
    expect(decisions.map(({ code }) => code).sort()).toEqual([200, 404]);
    expect(textOf(await result)).toContain("Ada");
    expect(runs(era)).toBe(1);
    const { calls } = await hub.api("GET", `/calls?agentId=${agent.id}`);
    expect(calls).toMatchObject([{ outcome: "ok", decidedBy: "on call" }]);
  });

  test("through call_tool does not run when it is denied", async () => {
    const agent = await guardedAgent({ toolMode: "search" });
    const result = (await clientOf(agent.key, era)).callTool({
      name: "call_tool",
      arguments: puppet.call({ mark: "denied" }),
    });
    await decide((await pendingOf(hub, agent.id)).id, false);
    expect(textOf(await result)).toContain("A person denied it.");
    expect(runs("denied")).toBe(0);
    const { calls } = await hub.api("GET", `/calls?agentId=${agent.id}`);
    expect(calls).toMatchObject([{ outcome: "denied", tool: puppet.tool, viaCallTool: true }]);
  });

  test("is withdrawn when its key is revoked", async () => {
    const agent = await guardedAgent();
    const result = (await clientOf(agent.key, era)).callTool(puppet.call({ mark: "revoked" })).catch(() => {});
    const { id } = await pendingOf(hub, agent.id);
    await hub.api("DELETE", `/agents/${agent.id}/keys/${agent.keyId}`);
    await result;
    expect((await decide(id, true)).code).toBe(404);
    expect(runs("revoked")).toBe(0);
  });
});

test("progress keeps rising after the wait", async () => {
  const agent = await guardedAgent();
  const progress: number[] = [];
  const params = puppet.call({ progress: -5 }, { progress: 1 }, { gate: "heard" });
  const result = (await clientOf(agent.key, "legacy")).callTool(params, {
    onprogress: (step) => progress.push(step.progress),
  });
  await decide((await pendingOf(hub, agent.id)).id, true);
  await until(() => expect(progress.length).toBeGreaterThanOrEqual(3));
  puppet.open("heard");
  await result;
  expect(progress).toEqual([...new Set(progress)].sort((a, b) => a - b));
});

test("what runs is what was shown, digit for digit, and nothing else", async () => {
  const agent = await guardedAgent();
  const args = '{"amount":12345678901234567890,"note":"sealed-at-rest\u202e"}';
  const result = fetch(`${hub.url}/mcp`, {
    method: "POST",
    headers: { authorization: `Bearer ${agent.key}`, "content-type": "application/json", accept: "application/json" },
    body: `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${puppet.tool}","arguments":${args},"unseen":1,"_meta":{"unseen":2}}}`,
  });
  const { id, argumentsJson } = await pendingOf(hub, agent.id);
  expect(argumentsJson).toBe(args.replace("\u202e", "\\u202e"));
  expect(storedBytes(hub)).not.toContain("sealed-at-rest");
  const viewer = await addToken(hub, "onlooker", "viewer");
  expect((await hub.request("GET", "/approvals", undefined, viewer.token)).code).toBe(403);
  await decide(id, true);
  await result;
  expect(puppet.journal).toContain(args);
  expect(puppet.journal).not.toContain("unseen");
  expect((await hub.api("GET", "/changes?limit=1")).changes).toMatchObject([
    { tokenName: "on call", fields: ["approve=true"] },
  ]);
});

test("arguments with a key twice are refused", async () => {
  const agent = await guardedAgent();
  const response = await fetch(`${hub.url}/mcp`, {
    method: "POST",
    headers: { authorization: `Bearer ${agent.key}`, "content-type": "application/json" },
    body: `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${puppet.tool}","arguments":{"a":{"b":1,"b":2}}}}`,
  });
  expect(await response.json()).toMatchObject({ error: { code: -32602, message: expect.stringContaining("twice") } });
});

test.each([
  ["the tool is unbound", (id: string) => hub.api("PUT", `/agents/${id}/tools`, []), "no longer has the tool"],
  ["its server changes", () => hub.api("PUT", `/mcp/servers/${puppet.id}`, { envJson: { A: "1" } }), "changed while"],
  ["the hub stops", () => hub.restart(), "The hub is stopping"],
])("a waiting call is refused when %s", async (_, change, reason) => {
  const agent = await guardedAgent();
  const result = restCall(agent.id, { steps: [{ mark: "refused" }] });
  await pendingOf(hub, agent.id);
  await change(agent.id);
  expect(await result).toMatchObject({ code: 403, msg: expect.stringContaining(reason) });
  expect(await hub.api("GET", "/approvals")).toEqual([]);
  expect(runs("refused")).toBe(0);
  expect((await hub.api("GET", `/calls?agentId=${agent.id}`)).calls).toMatchObject([{ outcome: "denied" }]);
});

test("the caller leaving withdraws it, and events tell of both steps", async () => {
  const agent = await guardedAgent();
  const stream = await followEvents(hub);
  const leave = new AbortController();
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const url = `${hub.url}/api/v1/agents/${agent.id}/tools/current_time/call`;
  fetch(url, { method: "POST", headers, signal: leave.signal }).catch(() => {});
  await stream.next({ type: "approval", state: "pending" });
  leave.abort();
  await stream.next({ type: "approval", state: "withdrawn" });
  expect(await hub.api("GET", "/approvals")).toEqual([]);
});

test("no approval outlasts a hub that is killed", async () => {
  const agent = await guardedAgent();
  restCall(agent.id, {}).catch(() => {});
  const { id } = await pendingOf(hub, agent.id);
  await hub.restart("SIGKILL");
  expect(await hub.api("GET", "/approvals")).toEqual([]);
  expect((await decide(id, true)).code).toBe(404);
});

describe("two queues on one database and bus", () => {
  const caller = {
    agentId: "1",
    keyId: null,
    via: "chat",
    capabilities: {},
    cancelled: new Signal(),
    gone: new Signal(),
  } as const;
  const request = { title: "Edit a file", details: encode({ path: "a.txt" }) };

  async function replicas() {
    const database = await scratchDatabase();
    const [rows, bus] = [new ApprovalRows(database), new Bus()];
    const replica = () => {
      const approvals = new Approvals(rows, bus, new EventFeed(bus), SILENT);
      onTestFinished(() => approvals.close());
      return approvals;
    };
    return [replica(), replica(), database] as const;
  }

  test("one that starts later lists and decides what waits in the other", async () => {
    const [holder, other] = await replicas();
    const verdict = holder.ask(caller, request);
    await until(async () => expect(await holder.pending()).toHaveLength(1));
    await other.start();
    await until(async () => expect(await other.pending()).toMatchObject([{ kind: "permission", ...request }]));
    await other.decide("1", true, "elsewhere");
    expect(await verdict).toMatchObject({ state: "approved", decidedBy: "elsewhere" });
  });

  test("one that was withdrawn while the database was away does not stay listed beside the others", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const [holder, other, database] = await replicas();
    const withdrawn = new Signal();
    const verdict = holder.ask(caller, { ...request, withdrawn });
    void holder.ask(caller, { ...request, title: "Stays" });
    await vi.advanceTimersByTimeAsync(0);
    await sql`pragma query_only = on`.execute(database.read());
    withdrawn.fire();
    expect(await verdict).toMatchObject({ state: "withdrawn" });
    await sql`pragma query_only = off`.execute(database.read());
    await vi.advanceTimersByTimeAsync(5000);
    expect(await other.pending()).toMatchObject([{ title: "Stays" }]);
  });

  test("five minutes of silence is a refusal", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const [holder, other] = await replicas();
    const verdict = holder.ask(caller, request);
    await vi.advanceTimersByTimeAsync(299_000);
    expect(await other.pending()).toHaveLength(1);
    await vi.advanceTimersByTimeAsync(1000);
    expect(await verdict).toMatchObject({ state: "expired" });
    expect(await other.pending()).toEqual([]);
  });
});
