import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { ConversationView } from "../../src/domain/chat.ts";
import { storedBytes } from "../oversight/support.ts";
import { type Answer, failWith, type Step, TYPES } from "./support/scripted-model.ts";
import { API_KEY, eventually, setUpYard } from "./support/yard.ts";

const { hub, model, addAgent, ran, providerIds } = setUpYard();
const WAIT_FOREVER: Answer = { calls: [["whoami"], ["wait", '{"file":"never"}']] };

describe.each(TYPES)("with an %s provider", (type) => {
  test.each<[string, Step, number, RegExp]>([
    ["a 401", failWith(401, `Bad key ${API_KEY}`), 422, /HTTP 401\. Check its apiKey\. It said: Bad key \*{4}/],
    ["a 429", failWith(429), 429, /HTTP 429/],
    ["a 500", failWith(500), 503, /HTTP 500/],
    ["a stream that ends early", { calls: [["raw"]], breaks: "end" }, 503, /no whole answer/],
    ["a stream that is reset", { calls: [["raw"]], breaks: "reset" }, 503, /no whole answer/],
    ["a web page", ({ response }) => void response.end("<html>"), 503, /no whole answer/],
    [
      "an error in the stream",
      ({ response }) =>
        void response.end(`data: {"type":"error","error":{"type":"x","message":"Busy ${API_KEY}"}}\n\n`),
      503,
      /Busy \*{4}/,
    ],
  ])("%s ends the turn clearly, and the conversation goes on", async (_, failure, code, message) => {
    const agent = await addAgent(type);
    model.play({ calls: [["whoami"]] }, failure);
    const failed = await agent.try("Go");
    expect(failed).toMatchObject({ code, msg: expect.stringMatching(message) });
    expect(model.seen).toHaveLength(2);
    await agent.say("Again", /conversationId: (\d+)/.exec(failed.msg)![1]);
    expect(model.last.results).toEqual(["one"]);
    expect(ran()).toEqual(["whoami"]);
    expect(hub.output).not.toContain(API_KEY);
  });

  test("a provider that falls silent times out", async () => {
    const provider = await hub.api("POST", "/providers", {
      name: `slow ${type}`,
      type,
      baseUrl: model.url,
      timeoutSeconds: 1,
    });
    const agent = await addAgent(type, [], { providerId: provider.id });
    model.play(type === "anthropic" ? { text: "So", breaks: "stall" } : () => undefined);
    const events = await (await agent.stream("Go")).all();
    expect(events.at(-1)).toMatchObject({ type: "error", code: 503, msg: expect.stringContaining("timeoutSeconds") });
  });

  test("a dropped request cancels the call, and leaves a history that the provider takes", async () => {
    const agent = await addAgent(type);
    model.play(WAIT_FOREVER);
    const stream = await agent.stream("Go");
    const { conversationId } = await stream.until("start");
    await Promise.all([stream.until("tool_end"), stream.until("tool_progress")]);
    stream.drop();
    await eventually(() => expect(ran()).toContain("cancelled"));
    await agent.say("Again", conversationId);
    expect(model.last.results).toEqual(["one", expect.stringContaining("may have run")]);
    expect(model.seen).toHaveLength(2);
  });

  test("a dropped request closes the request to the provider", async () => {
    model.play({ text: "So", breaks: "stall" });
    const stream = await (await addAgent(type)).stream("Go");
    await stream.until("text");
    stream.drop();
    await eventually(() => expect(model.last.response.destroyed).toBe(true));
  });

  test("an empty answer, and a message that was refused or sent again, do not spoil the history", async () => {
    const agent = await addAgent(type);
    model.play({}, failWith(400, "Too long."), failWith(500));
    const { conversationId } = await agent.say("first");
    for (const message of ["refused", "repeated", "repeated"]) await agent.try(message, conversationId);
    const content = ["first", "repeated"].map((text) => ({ type: "text", text }));
    expect(model.last.body.messages).toEqual([{ role: "user", content }]);
  });
});

test("a conversation takes one turn at a time, and only from its own agent", async () => {
  const [agent, other] = [await addAgent("anthropic"), await addAgent("anthropic")];
  const { conversationId } = await agent.say("Hello");
  expect((await other.try("Mine now", conversationId)).code).toBe(404);
  model.play(WAIT_FOREVER);
  const streams = await Promise.all([1, 2, 3].map(() => agent.stream("Go", conversationId)));
  expect(streams.map(({ response }) => response.status).sort()).toEqual([200, 409, 409]);

  const running = streams.find(({ response }) => response.ok)!;
  await running.until("tool_progress");
  await hub.api("DELETE", `/conversations/${conversationId}`);
  expect((await running.all()).at(-1)).toMatchObject({ type: "error", msg: "The conversation was deleted." });
  expect((await hub.request("GET", `/conversations/${conversationId}`)).code).toBe(404);
});

test("a conversation outlasts a hub killed in a call, sealed, and goes on with another provider", async () => {
  const agent = await addAgent("openai-compatible");
  model.play(WAIT_FOREVER);
  const stream = await agent.stream("A private\0 matter");
  const { conversationId } = await stream.until("start");
  await Promise.all([stream.until("tool_end"), stream.until("tool_progress")]);
  await hub.restart("SIGKILL");
  await hub.api("PUT", `/agents/${agent.id}`, { providerId: providerIds.anthropic });
  await agent.say("Again", conversationId);

  expect(ConversationView.parse(await hub.api("GET", `/conversations/${conversationId}`)).messages).toMatchObject([
    { role: "user", content: "A private\0 matter" },
    { role: "assistant", toolCalls: [{ result: "one" }, { name: "one__wait", isError: true }] },
    { role: "user", content: "Again" },
    { role: "assistant", content: "The end." },
  ]);
  expect(ran()).toEqual(["whoami", "wait"]);
  const stored = storedBytes(hub);
  expect(stored).toContain("conversation_events");
  for (const secret of ["private", API_KEY]) expect(stored).not.toContain(secret);
});

test("a hub that stops tells a turn so, and saves it", async () => {
  model.play({ text: "So", breaks: "stall" });
  const stream = await (await addAgent("anthropic")).stream("Go");
  await stream.until("text");
  expect(await hub.stop()).toBe(0);
  const last = (await stream.all()).at(-1);
  expect(last).toMatchObject({ type: "error", code: 503 });
  await hub.start();
  const { messages } = await hub.api("GET", `/conversations/${last.conversationId}`);
  expect(messages.at(-1)).toMatchObject({ role: "error", content: last.msg });
});

test("a hub that stops lets a call finish, and runs no new one", async () => {
  const file = join(hub.dataDir, "go");
  const agent = await addAgent("anthropic");
  const callOnceStopping = async (): Promise<Answer> => {
    await vi.waitUntil(async () => (await fetch(`${hub.url}/readyz`)).status === 503, 30_000);
    return { calls: [["whoami"]] };
  };
  model.play({ calls: [["wait", JSON.stringify({ file })]] }, callOnceStopping);
  const inCall = await agent.stream("Go");
  await inCall.until("tool_progress");
  const late = await agent.stream("Go");
  await eventually(() => expect(model.seen).toHaveLength(2));
  const stopped = hub.stop();
  expect((await late.all()).at(-1)).toMatchObject({ type: "error", code: 503 });
  writeFileSync(file, "");
  await stopped;
  await hub.start();
  const { messages } = await hub.api("GET", `/conversations/${(await inCall.until("start")).conversationId}`);
  expect(messages[1].toolCalls).toMatchObject([{ result: "done waiting", isError: false }]);
  expect(ran()).toEqual(["wait"]);
});

test("conversations are listed in pages, to admins only, and go with their agent", async () => {
  const agent = await addAgent("anthropic");
  for (let count = 1; count <= 3; count++) await agent.say(`Topic\n${count}`);
  const list = (query = "") => hub.api("GET", `/conversations?agentId=${agent.id}&limit=2${query}`);
  const first = await list();
  const pages = [first, await list(`&before=${first[1].id}`)];
  expect(pages.map((page) => page.map(({ title }: any) => title))).toEqual([["Topic 3", "Topic 2"], ["Topic 1"]]);

  const { token } = await hub.api("POST", "/tokens", { name: "watcher", role: "viewer" });
  for (const path of ["/conversations", `/conversations/${first[0].id}`]) {
    expect((await hub.request("GET", path, undefined, token)).code).toBe(403);
  }
  await hub.api("DELETE", `/agents/${agent.id}`);
  expect(await list()).toEqual([]);
});

test("a request that cannot start says why, and stores nothing", async () => {
  const [agent, bare] = [await addAgent("anthropic"), await addAgent("anthropic", [], { modelName: "" })];
  expect(await agent.try(" ")).toMatchObject({ code: 400, msg: "message: must not be empty." });
  expect((await agent.try("Hi", "999999")).code).toBe(404);
  expect(await bare.try("Hi")).toMatchObject({ code: 400, msg: expect.stringContaining("modelName") });
  await hub.api("PUT", `/agents/${agent.id}`, { enabled: false });
  expect((await agent.stream("Hi")).response.status).toBe(403);
  for (const { id } of [agent, bare]) expect(await hub.api("GET", `/conversations?agentId=${id}`)).toEqual([]);
});
