import * as z from "zod";
import type { Sampling } from "../../chat/models/model.ts";
import { Fault } from "../../domain/errors.ts";
import type { Happening, Image } from "../../domain/history.ts";
import { validated } from "../../domain/schema.ts";
import { isHttpUrl } from "../../domain/server.ts";

const DATA_URL_START = /^data:(image\/[\w.+-]+);base64,/;

const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);
const parts = <Part extends z.ZodType>(part: Part): z.ZodType<z.output<Part>[]> =>
  z.preprocess((content) => (typeof content === "string" ? [{ type: "text", text: content }] : content), z.array(part));

const TextPart = z.object({ type: z.literal("text"), text: z.string() });
const ImagePart = z.object({
  type: z.literal("image_url"),
  image_url: z.object({
    url: z
      .string()
      .refine((url) => DATA_URL_START.test(url) || isHttpUrl(url), "must be an http address or a base64 data URL"),
  }),
});
const Text = parts(TextPart).transform((all) => all.map(({ text }) => text).join("\n"));
const ToolCall = z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) });

const Message = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["system", "developer"]), content: Text }),
  z.object({ role: z.literal("user"), content: parts(z.discriminatedUnion("type", [TextPart, ImagePart])) }),
  z.object({ role: z.literal("assistant"), content: optional(Text), tool_calls: optional(z.array(ToolCall)) }),
  z.object({ role: z.literal("tool"), content: Text, tool_call_id: z.string() }),
]);

/** Clients send many fields that mean nothing here, so unknown ones are ignored. The key decides the model. */
const Body = z.object({
  messages: z.array(Message),
  stream: optional(z.boolean()),
  stream_options: optional(z.object({ include_usage: optional(z.boolean()) })),
  n: optional(z.literal(1, "must be 1, since each answer would run the agent's tools again")),
  tools: optional(z.array(z.unknown())),
  functions: optional(z.array(z.unknown())),
  tool_choice: z.unknown().optional(),
  temperature: optional(z.number()),
  top_p: optional(z.number()),
  max_tokens: optional(z.int().min(1)),
  max_completion_tokens: optional(z.int().min(1)),
  stop: optional(z.union([z.string().transform((stop) => [stop]), z.array(z.string())])),
  presence_penalty: optional(z.number()),
  frequency_penalty: optional(z.number()),
  seed: optional(z.int()),
  response_format: optional(
    z.object({
      type: z.enum(["text", "json_object", "json_schema"]),
      json_schema: z.object({ name: z.string().optional(), schema: z.looseObject({}).optional() }).optional(),
    }),
  ),
});

export interface CompletionRequest {
  instructions: string;
  history: Happening[];
  sampling: Sampling;
  isStreamed: boolean;
  includesUsage: boolean;
  usesTools: boolean;
}

export function readCompletionRequest(input: unknown): CompletionRequest {
  const body = validated(Body, input);
  const usesTools = body.tool_choice !== "none";
  if (usesTools && (body.tools?.length || body.functions?.length)) {
    throw new Fault(
      400,
      "tools: this model is an agent that runs its own tools, and cannot call the client's. Turn the client's tools off, or bind them to the agent.",
    );
  }
  const history = body.messages.flatMap(happeningOf);
  if (history.length === 0) throw new Fault(400, "messages: must hold a message from the user.");
  const instructions = body.messages.flatMap((message) =>
    message.role === "system" || message.role === "developer" ? [message.content] : [],
  );
  return {
    instructions: instructions.join("\n\n"),
    history,
    sampling: samplingOf(body),
    isStreamed: body.stream ?? false,
    includesUsage: body.stream_options?.include_usage ?? false,
    usesTools,
  };
}

function happeningOf(message: z.infer<typeof Message>): Happening[] {
  if (message.role === "user") {
    const parts = message.content.map((part) => (part.type === "text" ? part.text : imageOf(part.image_url.url)));
    return [{ kind: "user", parts }];
  }
  if (message.role === "tool") {
    const { tool_call_id: callId, content: text } = message;
    return [{ kind: "result", callId, text, isCut: false, images: [], isError: false, durationMs: 0 }];
  }
  if (message.role !== "assistant") return [];
  const calls = (message.tool_calls ?? []).map(({ id, function: call }) => ({ id, calledAs: call.name, ...call }));
  return [{ kind: "model", text: message.content ?? "", calls }];
}

function imageOf(url: string): Image {
  const [start, mediaType] = DATA_URL_START.exec(url) ?? [];
  return start && mediaType
    ? { mediaType, source: { data: url.slice(start.length) } }
    : { mediaType: "image/*", source: { url } };
}

function samplingOf(body: z.infer<typeof Body>): Sampling {
  const format = body.response_format;
  return {
    temperature: body.temperature,
    topP: body.top_p,
    maxOutputTokens: body.max_completion_tokens ?? body.max_tokens,
    stopSequences: body.stop,
    presencePenalty: body.presence_penalty,
    frequencyPenalty: body.frequency_penalty,
    seed: body.seed,
    responseFormat: format && format.type !== "text" ? { type: "json", ...format.json_schema } : undefined,
  };
}
