import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";

export const TYPES = ["openai-compatible", "anthropic"] as const;
export type Type = (typeof TYPES)[number];

export interface Answer {
  text?: string;
  /** Each is a name and the text of its arguments. */
  calls?: [string, string?][];
  /** The stream stops before its last events, cleanly or not, or stays open. */
  breaks?: "end" | "reset" | "stall";
}

export interface Seen {
  url: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: any;
  tools: string[];
  /** The text of each tool result, in order. */
  results: string[];
  response: ServerResponse;
}

export type Step = Answer | ((seen: Seen) => Answer | undefined | Promise<Answer | undefined>);

export const failWith =
  (status: number, message = "It failed.", headers = {}): Step =>
  ({ response }) =>
    void response.writeHead(status, headers).end(JSON.stringify({ error: { message } }));

/** A model API in both formats that plays a script, byte for byte, and refuses a history as the real ones do. */
export class ScriptedModel {
  url = "";
  seen: Seen[] = [];
  private steps: Step[] = [];
  private readonly server = createServer(async (request, response) => {
    const raw = await readText(request);
    const body = JSON.parse(raw || '{"messages":[]}');
    const isAnthropic = request.url!.includes("/messages");
    const tools = (body.tools ?? []).map((tool: any) => tool.name ?? tool.function.name);
    const parts = body.messages.flatMap(partsOf);
    const results = parts.filter((part: any) => part.answers).map((part: any) => part.text);
    const seen = { url: request.url!, headers: request.headers, raw, body, tools, results, response };
    this.seen.push(seen);
    const fault = faultIn(parts);
    const step = fault ? failWith(400, fault) : (this.steps.shift() ?? { text: "The end." });
    const answer = typeof step === "function" ? await step(seen) : step;
    if (answer) stream(response, isAnthropic ? anthropicEvents(answer) : openAiEvents(answer), answer.breaks);
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as any).port}/v1`;
    return this;
  }

  /** Forgets what it has seen. After the steps it answers "The end." */
  play(...steps: Step[]) {
    this.steps = steps;
    this.seen = [];
  }

  get last() {
    return this.seen.at(-1)!;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

function partsOf({ content, tool_calls = [], tool_call_id }: any) {
  if (tool_call_id) return [{ answers: tool_call_id, text: content }];
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
  return [...blocks, ...tool_calls].map((block) => {
    if (block.type === "tool_result")
      return { answers: block.tool_use_id, text: block.content[0]?.text ?? block.content };
    return block.id ? { calls: block.id, input: block.input ?? JSON.parse(block.function.arguments) } : block;
  });
}

function faultIn(parts: any[]) {
  const [open, used] = [new Set(), new Set()];
  for (const { calls, input, answers, text } of parts) {
    if (text?.trim() === "") return "A text is empty.";
    if (calls && (used.has(calls) || typeof input !== "object")) return "A call is malformed or has a used id.";
    if (calls) used.add(calls) && open.add(calls);
    else if (answers ? !open.delete(answers) : open.size > 0) return "Calls and results do not pair up.";
  }
  return open.size > 0 ? "A call has no result." : undefined;
}

function stream(response: ServerResponse, events: any[], breaks: Answer["breaks"]) {
  const sent = breaks ? events.slice(0, -2) : events;
  const write = (event: any) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.write(sent.map(write).join(""), () => {
    if (breaks === "reset") response.destroy();
    else if (breaks !== "stall") response.end();
  });
}

function openAiEvents({ text, calls = [] }: Answer) {
  const chunk = (delta: object, finish_reason?: string) => ({ choices: [{ index: 0, delta, finish_reason }] });
  return [
    ...(text?.split(/(?= )/) ?? []).map((content) => chunk({ content })),
    ...calls.map(([name, args = "{}"], index) =>
      chunk({ tool_calls: [{ index, id: `call_${index}`, type: "function", function: { name, arguments: args } }] }),
    ),
    chunk({}, calls.length > 0 ? "tool_calls" : "stop"),
    { choices: [], usage: { prompt_tokens: 10, completion_tokens: 3 } },
  ];
}

function anthropicEvents({ text, calls = [] }: Answer) {
  const block = (index: number, content_block: object, deltas: object[]) => [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const words = text?.split(/(?= )/).map((word) => ({ type: "text_delta", text: word }));
  return [
    { type: "message_start", message: { id: "msg", usage: { input_tokens: 10 } } },
    ...(words ? block(0, { type: "text", text: "" }, words) : []),
    ...calls.flatMap(([name, args = "{}"], index) =>
      block(index + 1, { type: "tool_use", id: `call_${index}`, name, input: {} }, [
        { type: "input_json_delta", partial_json: args },
      ]),
    ),
    {
      type: "message_delta",
      delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" },
      usage: { output_tokens: 3 },
    },
    { type: "message_stop" },
  ];
}
