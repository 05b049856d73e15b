import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { failWith, type Seen, TYPES } from "./support/scripted-model.ts";
import { API_KEY, setUpYard } from "./support/yard.ts";

const { hub, model, addAgent, addServer, ran } = setUpYard();

describe.each(TYPES)("with an %s provider", (type) => {
  test("a turn runs the model's calls and gives its answer", async () => {
    const agent = await addAgent(type, ["one__whoami", "current_time"], { systemPrompt: "Be brief." });
    model.play({ text: "Looking.", calls: [["whoami"]] }, { text: "It is one, 世界." });
    expect(await agent.say("Who?")).toMatchObject({
      content: "It is one, 世界.",
      toolCalls: [{ name: "one__whoami", calledAs: "whoami", arguments: "{}", result: "one", isError: false }],
      usage: { inputTokens: 20, outputTokens: 6, totalTokens: 26 },
      finishReason: "stop",
    });
    expect(model.last.tools.sort()).toEqual(["current_time", "whoami"]);
    expect(model.last.results).toEqual(["one"]);
    expect(model.last.raw).toContain("Be brief.");
    expect(model.last.raw).not.toContain("$schema");
    const { authorization, "x-api-key": key } = model.last.headers;
    expect([authorization, key]).toEqual(
      type === "anthropic" ? [undefined, API_KEY] : [`Bearer ${API_KEY}`, undefined],
    );
  });

  test("a stream tells of text, and of each call's start, progress and end", async () => {
    const file = join(hub.dataDir, `go ${type}`);
    model.play({ calls: [["wait", JSON.stringify({ file })]] }, { text: "All done" });
    const stream = await (await addAgent(type)).stream("Go");
    expect(await stream.until("tool_progress")).toMatchObject({ progress: 1, total: 2, message: "halfway" });
    writeFileSync(file, "");
    const events = await stream.all();
    expect(events.map((event) => event.type).join(" ")).toBe("start tool_start tool_progress tool_end text text done");
    expect(events.at(-1)).toMatchObject({ content: "All done", conversationId: events[0].conversationId });
  });

  test("the calls of one step run side by side", async () => {
    model.play({ calls: [["meet"], ["meet"]] });
    await (await addAgent(type)).say("Meet");
    expect(model.last.results).toEqual(["met", "met"]);
  });

  test("failures, broken arguments and invented names go back to the model", async () => {
    const bad = ['{"a":', "[1]", '{"a":1,"a":2}'].map((args): [string, string] => ["whoami", args]);
    model.play({ calls: [["fail"], ["refuse"], ["made up!"], ["one__raw"], ...bad] });
    const reply = await (await addAgent(type, ["one__fail", "one__refuse", "one__whoami"])).say("Try");
    expect(reply.content).toBe("The end.");
    expect(model.last.results).toEqual([
      "Error: It broke.",
      expect.stringMatching(/refused the call.*No\./),
      "Error: Unknown tool: made up!",
      "Error: Unknown tool: one__raw",
      ...bad.map(() => expect.stringContaining("not a valid JSON object")),
    ]);
    expect(ran().sort()).toEqual(["fail", "refuse"]);
  });

  test("a large integer keeps its digits, to the server and back to the model", async () => {
    model.play({ calls: [["raw", '{"id":\n12345678901234567891,"note":"$& é"}']] });
    const { toolCalls } = await (await addAgent(type)).say("Go");
    expect(toolCalls[0].result).toContain('12345678901234567891,"note":"$& é"}');
    expect(model.last.raw.match(/12345678901234567891,\\?"note\\?":\\?"\$& é/g)).toHaveLength(2);
  });

  test("a parameter reaches the server under its own name, whatever the provider is told", async () => {
    const parameterIn = ({ body }: Seen) =>
      Object.keys((body.tools[0].input_schema ?? body.tools[0].function.parameters).properties)[0];
    model.play((seen) => ({ calls: [["raw", `{"${parameterIn(seen)}":[7]}`]] }));
    const { toolCalls } = await (await addAgent(type, ["one__raw"])).say("Go");
    expect(parameterIn(model.last)).toMatch(type === "anthropic" ? /^[\w.-]+$/ : /^filter\[id\]$/);
    expect(toolCalls[0].result).toContain('{"filter[id]":[7]}');
  });

  test("returnDirect makes the output the answer, and a failure still goes to the model", async () => {
    const agent = await addAgent(type, [{ toolName: "one__*", returnDirect: true }]);
    model.play({ calls: [["fail"]] }, { text: "Next.", calls: [["whoami"]] });
    const reply = await agent.say("Go");
    expect(reply).toMatchObject({ content: "one", finishReason: "return_direct" });
    expect(model.seen).toHaveLength(2);
    expect((await agent.say("More", reply.conversationId)).content).toBe("The end.");
  });

  test("maxIterations ends a turn that can be taken up again", async () => {
    const agent = await addAgent(type, ["one__*"], { maxIterations: 2 });
    model.play({ calls: [["whoami"]] }, { calls: [["whoami"]] });
    const reply = await agent.say("Loop");
    expect(reply).toMatchObject({ content: expect.stringContaining("maxIterations"), finishReason: "max_iterations" });
    expect(model.seen).toHaveLength(2);
    expect((await agent.say("Go on", reply.conversationId)).content).toBe("The end.");
    expect(ran()).toEqual(["whoami", "whoami"]);
  });

  test("an image reaches the model as an image", async () => {
    model.play({ calls: [["picture"], ["whoami"]] });
    await (await addAgent(type)).say("Show");
    const { role, content } = model.last.body.messages.at(-1);
    expect(role).toBe("user");
    expect(type === "anthropic" ? content[0].content[1] : content[1]).toEqual(
      type === "anthropic"
        ? { type: "image", source: { type: "base64", media_type: "image/png", data: "iVBORw0KGgo=" } }
        : { type: "image_url", image_url: { url: "data:image/png;base64,iVBORw0KGgo=" } },
    );
    expect(model.last.results[0]).toContain("file:///more.png");
  });

  test("a later turn is shown the latest eight images, and told of the others", async () => {
    const agent = await addAgent(type);
    model.play({ calls: Array(10).fill(["picture"]) });
    const { conversationId } = await agent.say("Show");
    await agent.say("Again", conversationId);
    expect(model.last.raw.match(/iVBORw0KGgo=/g)).toHaveLength(8);
    expect(model.last.results.filter((text) => text.endsWith("[The images are not shown.]"))).toHaveLength(2);
  });

  test("a model that refuses images is asked again without them", async () => {
    model.play({ calls: [["picture"]] }, failWith(400, "No images."));
    expect((await (await addAgent(type)).say("Show")).content).toBe("The end.");
    expect(model.last.raw).not.toContain("iVBORw0KGgo=");
    expect(ran()).toEqual(["picture"]);
  });

  test("a long result is read whole in pages, across turns, though a server has the pager's name", async () => {
    const agent = await addAgent(type);
    const NOTE = /\n\n\[The result is cut .* call (\w+) with (.*)\.\]$/;
    const readOn = ({ results }: Seen) => {
      const [, name, args] = NOTE.exec(results.at(-1)!) ?? [];
      return name ? { calls: [[name, args] as [string, string]] } : { text: "Read." };
    };
    model.play({ calls: [["long", '{"length":12000}']] });
    const { conversationId } = await agent.say("Read");
    expect(model.seen.map(({ tools }) => tools.includes("toolyard__read_tool_result"))).toEqual([false, true]);
    model.play(readOn, readOn, readOn, readOn);
    expect((await agent.say("Read on", conversationId)).content).toBe("Read.");
    const pages = model.last.results.map((page) => page.replace(NOTE, ""));
    expect(pages.join("")).toBe(Array.from({ length: 12_000 }, (_, index) => `${index}😀`).join(""));
    expect(pages.every((page) => !/\p{Cs}/u.test(page))).toBe(true);
    expect(ran()).toEqual(["long"]);
  });
});

test("in search mode the model has two tools, and returnDirect holds for the tool inside call_tool", async () => {
  const bindings = ["one__*", { toolName: "one__whoami", returnDirect: true }];
  const agent = await addAgent("openai-compatible", bindings, { toolMode: "search" });
  model.play({ calls: [["search_tools", '{"query":"whoami"}']] }, { calls: [["call_tool", '{"name":"one__whoami"}']] });
  const reply = await agent.say("Who?");
  expect(model.last.tools).toEqual(["call_tool", "search_tools"]);
  expect(model.last.results[0]).toContain("one__whoami");
  expect(reply).toMatchObject({ content: "one", toolCalls: [{ name: "search_tools" }, { name: "one__whoami" }] });
});

test("the tools are decided anew for each request, and a name never passes to another tool", async () => {
  const two = await addServer("two");
  const agent = await addAgent("openai-compatible", ["one__whoami"]);
  const bindAndCall = (bindings: string[], name: string) => async () => {
    await hub.api("PUT", `/agents/${agent.id}/tools`, bindings);
    return { calls: [[name] as [string]] };
  };
  model.play(bindAndCall(["one__whoami", "two__whoami"], "whoami"), bindAndCall(["two__whoami"], "whoami"));
  const { conversationId } = await agent.say("Who?");
  expect(model.seen.map(({ tools }) => tools)).toEqual([["whoami"], ["one__whoami", "two__whoami"], ["two__whoami"]]);
  expect(model.last.results).toEqual(["one", "Error: Unknown tool: whoami"]);

  await hub.api("DELETE", `/mcp/servers/${two.id}`);
  const heir = await addServer("two", "heir");
  await hub.api("PUT", `/agents/${agent.id}/tools`, ["two__whoami"]);
  await hub.restart();
  model.play({ calls: [["two__whoami"], ["two__whoami_2"]] }, async () => {
    await hub.api("PUT", `/mcp/servers/${heir.id}/toggle?enabled=false`);
    return { calls: [["two__whoami_2"]] };
  });
  await agent.say("And now?", conversationId);
  expect(model.seen.map(({ tools }) => tools)).toEqual([["two__whoami_2"], ["two__whoami_2"], []]);
  expect(model.last.results.slice(2, 4)).toEqual(["Error: Unknown tool: two__whoami", "heir"]);
});
