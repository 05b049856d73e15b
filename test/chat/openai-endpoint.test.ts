import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { failWith, TYPES } from "./support/scripted-model.ts";
import { eventually, setUpYard } from "./support/yard.ts";

const { hub, model, addAgent, ran } = setUpYard();
const clientOf = ({ key }: { key: string }) => new OpenAI({ baseURL: `${hub.url}/v1`, apiKey: key });
const HELLO = { model: "any", messages: [{ role: "user" as const, content: "Hello" }] };
const USAGE = { prompt_tokens: 20, completion_tokens: 6, total_tokens: 26 };

describe.each(TYPES)("with an %s provider", (type) => {
  test("the agent answers as a model, and stores nothing", async () => {
    const agent = await addAgent(type);
    model.play({ calls: [["whoami"]] }, { text: "It is one, 世界." });
    expect(await clientOf(agent).chat.completions.create(HELLO)).toMatchObject({
      object: "chat.completion",
      model: agent.name,
      choices: [{ message: { role: "assistant", content: "It is one, 世界." }, finish_reason: "stop" }],
      usage: USAGE,
    });
    expect(await hub.api("GET", "/conversations")).toEqual([]);
  });

  test("a stream has the text of each step, and the usage if asked", async () => {
    model.play({ text: "Looking.", calls: [["whoami"]] }, { text: "It is one, 世界." });
    const { completions } = clientOf(await addAgent(type)).chat;
    const { choices, usage } = await completions
      .stream({ ...HELLO, stream_options: { include_usage: true } })
      .finalChatCompletion();
    expect(choices[0]!.message.content).toBe("Looking.\n\nIt is one, 世界.");
    expect(usage).toEqual(USAGE);
    const text = await (await completions.create({ ...HELLO, stream: true }).asResponse()).text();
    expect(text).toMatch(/^(data: \{.*\}\n\n)+data: \[DONE\]\n\n$/);
    expect(text).not.toContain("usage");
  });

  test("system messages, images, history and sampling reach the model, and no address is fetched", async () => {
    const image = (url: string) => ({ type: "image_url" as const, image_url: { url } });
    const call = { id: "c1", type: "function" as const, function: { name: "weather", arguments: "{}" } };
    await clientOf(await addAgent(type, [], { systemPrompt: "Own." })).chat.completions.create({
      model: "any",
      temperature: 0.25,
      response_format: {
        type: "json_schema",
        json_schema: { name: "n", schema: { type: "object", properties: { sky: {} } } },
      },
      max_completion_tokens: 77,
      messages: [
        { role: "developer", content: [{ type: "text", text: "Theirs." }] },
        { role: "user", content: [image("data:image/png;base64,AAAA"), image(`${model.url}/cat.png`)] },
        { role: "assistant", content: null, tool_calls: [call] },
        { role: "tool", tool_call_id: "c1", content: "Sunny" },
        { role: "user", content: "So?" },
      ],
    });
    expect(model.seen).toMatchObject([{ tools: [] }]);
    expect(model.last).toMatchObject({ body: { temperature: 0.25, max_tokens: 77 }, results: ["Sunny"] });
    for (const part of ["Own.\\n\\nTheirs.", "AAAA", "sky", `${model.url}/cat.png`])
      expect(model.last.raw).toContain(part);
  });
});

test("a key's agent is its one model", async () => {
  const agent = await addAgent("anthropic");
  const { models } = clientOf(agent);
  expect((await models.list()).data).toMatchObject([{ id: agent.name, object: "model" }]);
  expect((await models.retrieve(agent.name)).id).toBe(agent.name);
  await expect(models.retrieve("other")).rejects.toMatchObject({ status: 404 });
});

test("faults come in OpenAI's format", async () => {
  const client = clientOf(await addAgent("anthropic"));
  const refusal = (status: number, words: string) => ({ status, error: { message: expect.stringContaining(words) } });
  const create = (fields: object) => client.chat.completions.create({ ...HELLO, ...fields });
  await expect(clientOf({ key: "wrong" }).models.list()).rejects.toMatchObject({
    status: 401,
    code: "invalid_api_key",
  });
  await expect(create({ tools: [{ type: "function", function: { name: "f" } }] })).rejects.toMatchObject(
    refusal(400, "tools:"),
  );
  await expect(create({ n: 2 })).rejects.toMatchObject(refusal(400, "n:"));
  await expect(create({ messages: [] })).rejects.toMatchObject(refusal(400, "messages:"));
  await expect(client.embeddings.create({ model: "m", input: "" })).rejects.toMatchObject(refusal(404, "/v1/models"));
  expect(model.seen).toEqual([]);
  await create({ tools: [{ type: "function", function: { name: "f" } }], tool_choice: "none" });
  expect(model.last.tools).toEqual([]);
});

test.each([false, true])("the client does not repeat a request whose tools have run (stream: %s)", async (stream) => {
  model.play({ calls: [["whoami"]] }, failWith(500), { calls: [["whoami"]] });
  const request = clientOf(await addAgent("anthropic")).chat.completions.create({ ...HELLO, stream });
  await expect(request).rejects.toMatchObject({ status: 503, type: "server_error" });
  expect(ran()).toEqual(["whoami"]);
});

test("revoking the key ends its stream and cancels its call", async () => {
  const agent = await addAgent("anthropic");
  model.play({ text: "Wait.", calls: [["wait", '{"file":"never"}']] });
  const answer = clientOf(agent).chat.completions.stream(HELLO).finalContent();
  const refused = expect(answer).rejects.toThrow("revoked");
  await eventually(() => expect(ran()).toEqual(["wait"]));
  await hub.api("DELETE", `/agents/${agent.id}/keys/${agent.keyId}`);
  await refused;
  await eventually(() => expect(ran()).toEqual(["wait", "cancelled"]));
});
