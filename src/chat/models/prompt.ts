import { Fault } from "../../domain/errors.ts";
import {
  type Happening,
  type Image,
  type ModelCall,
  type ModelMessage,
  resultsIn,
  type ToolResult,
} from "../../domain/history.ts";
import { EMPTY_OBJECT, toText } from "../../protocol/raw-json.ts";
import { startOf } from "../start-of.ts";
import { readArguments } from "../tools/arguments.ts";
import { PAGE_LENGTH } from "../tools/pages.ts";
import { authorOf, MAX_RESULT_IMAGES, type ModelRequest } from "./model.ts";
import type { RequestBody } from "./request-body.ts";
import type { SdkMessage } from "./sdk.ts";

type PartOf<Role> = Extract<SdkMessage, { role: Role; content: unknown[] }>["content"][number];

/** A history as messages that every provider takes: each call has its result, and no message is empty. */
export function promptOf(request: ModelRequest, body: RequestBody): SdkMessage[] {
  return new Prompt(request, body).write();
}

class Prompt {
  private readonly messages: SdkMessage[] = [];
  private readonly resultOf: (callId: string) => ToolResult;
  private readonly shownImages: Set<Image>;
  private readonly isAnthropic: boolean;

  constructor(
    private readonly request: ModelRequest,
    private readonly body: RequestBody,
  ) {
    const { history, showsImages, provider } = request;
    const images = showsImages ? history.flatMap((event) => (event.kind === "result" ? event.images : [])) : [];
    this.shownImages = new Set(images.slice(-MAX_RESULT_IMAGES));
    this.resultOf = resultsIn(history);
    this.isAnthropic = provider.settings.type === "anthropic";
  }

  write(): SdkMessage[] {
    const { system, history } = this.request;
    if (system.trim()) this.messages.push({ role: "system", content: system });
    for (const [position, event] of history.entries()) {
      if (event.kind === "user" && !isWithdrawn(history, position)) this.addUser(event.parts);
      else if (event.kind === "model") this.addStep(event);
      else if (event.kind === "hub") this.addAssistant(textParts(shortened(event.text)));
    }
    return this.messages;
  }

  /** Some chat templates insist that the roles take turns, so neighbours are joined. */
  private addUser(parts: (string | Image)[]): void {
    const content = parts.flatMap<PartOf<"user">>((part) =>
      typeof part === "string" ? textParts(part) : filePart(part),
    );
    const last = this.messages.at(-1);
    if (last?.role === "user") last.content.push(...content);
    else if (content.length > 0) this.messages.push({ role: "user", content });
  }

  private addAssistant(content: PartOf<"assistant">[]): void {
    if (content.length > 0) this.messages.push({ role: "assistant", content });
  }

  private addStep({ text, calls, reasoning }: ModelMessage): void {
    const thoughts = reasoning?.author === authorOf(this.request) ? reasoning.parts : [];
    this.addAssistant([
      ...thoughts.map(({ text, notes }) => ({ type: "reasoning" as const, text, providerOptions: notes })),
      ...textParts(text),
      ...calls.map((call) => this.callPart(call)),
    ]);
    if (calls.length === 0) return;
    this.messages.push({ role: "tool", content: calls.map((call) => this.resultPart(call)) });
    if (this.isAnthropic) return;
    // In OpenAI's format a tool message holds only text, so its images follow as the user's.
    for (const { id, calledAs } of calls) {
      const images = this.imagesOf(id);
      if (images.length > 0) this.addUser([`The images in the result of ${calledAs} (call ${id}):`, ...images]);
    }
  }

  private callPart({ id, calledAs, arguments: text, notes }: ModelCall): PartOf<"assistant"> {
    const args = readArguments(text);
    // Providers refuse a history with broken arguments. The call's result says what was wrong.
    const json = args instanceof Fault ? EMPTY_OBJECT : args;
    const input = this.isAnthropic ? this.body.standIn(json) : toText(json);
    return { type: "tool-call", toolCallId: id, toolName: legalName(calledAs), input, providerOptions: notes };
  }

  private resultPart({ id, calledAs }: ModelCall): PartOf<"tool"> {
    const result = this.resultOf(id);
    const images = this.imagesOf(id);
    const part = { type: "tool-result", toolCallId: id, toolName: legalName(calledAs) } as const;
    let text = result.text.trim() ? result.text : "[No output]";
    if (images.length < result.images.length) text += "\n[The images are not shown.]";
    if (result.isError) return { ...part, output: { type: "error-text", value: `Error: ${text}` } };
    if (!this.isAnthropic || images.length === 0) return { ...part, output: { type: "text", value: text } };
    const imageParts = images.map(({ mediaType, source }) =>
      "data" in source
        ? { type: "image-data" as const, mediaType, ...source }
        : { type: "image-url" as const, ...source },
    );
    return { ...part, output: { type: "content", value: [{ type: "text", text }, ...imageParts] } };
  }

  private imagesOf(callId: string): Image[] {
    const { images, isError } = this.resultOf(callId);
    return isError ? [] : images.filter((image) => this.shownImages.has(image));
  }
}

/** Whether a user's message got no answer, and was either refused or sent again. */
function isWithdrawn(history: readonly Happening[], position: number): boolean {
  const [message, next, afterNext] = history.slice(position, position + 3);
  const partsOf = (event: Happening | undefined): unknown => event?.kind === "user" && JSON.stringify(event.parts);
  return next?.kind === "failure" && (next.wasRefused || partsOf(message) === partsOf(afterNext));
}

function textParts(text: string): { type: "text"; text: string }[] {
  return text.trim() ? [{ type: "text", text }] : [];
}

function filePart({ mediaType, source }: Image): PartOf<"user"> {
  return { type: "file", mediaType, data: "data" in source ? source.data : new URL(source.url) };
}

/** A tool's output that was the answer is also there as its result, which can be paged through. */
function shortened(text: string): string {
  return text.length > PAGE_LENGTH ? `${startOf(text, PAGE_LENGTH)}\n\n[Cut. The user was given all of it.]` : text;
}

/** A model can invent a name that its own provider then refuses to read. */
function legalName(name: string): string {
  return name.replace(/[^\w-]/g, "_").slice(0, 64) || "_";
}
