import { randomBytes } from "node:crypto";
import type { ToolCallView } from "../domain/chat.ts";
import type { ModelCall, ToolResult } from "../domain/history.ts";
import type { ProviderType } from "../domain/provider.ts";
import { Signal } from "../domain/signal.ts";
import type { Caller } from "../protocol/call.ts";
import { decodeString, type Fields } from "../protocol/raw-json.ts";
import { startedToolCall, toolCallView } from "./message-views.ts";
import type { Outcome, Toolbox } from "./tools/toolbox.ts";
import type { Transcript } from "./transcript.ts";
import type { TurnEvent, TurnRequest } from "./turn-request.ts";

/** What both formats take as the id of a call. */
const CALL_ID = /^[\w-]{1,40}$/;

type Ended = Outcome & { view: ToolCallView };

/** Runs the tool calls of one turn, tells its client of them, and saves each result as it comes. */
export class TurnCalls {
  readonly ended: ToolCallView[] = [];
  private readonly usedIds: Set<string>;

  constructor(
    private readonly request: TurnRequest,
    private readonly toolbox: Toolbox,
    private readonly transcript: Transcript,
  ) {
    const calls = transcript.history.flatMap((event) => (event.kind === "model" ? event.calls : []));
    this.usedIds = new Set(calls.map(({ id }) => id));
  }

  /** Gives a call its tool's name, and an id of its own: some servers count from zero in every answer. */
  prepare(call: Omit<ModelCall, "name">): ModelCall {
    const id = CALL_ID.test(call.id) && !this.usedIds.has(call.id) ? call.id : `call_${randomBytes(9).toString("hex")}`;
    this.usedIds.add(id);
    return { ...call, id, name: this.toolbox.boundName(call.calledAs, call.arguments) };
  }

  /** Runs the calls side by side. When the turn is stopped or a result cannot be saved, the rest are cancelled. */
  async run(calls: ModelCall[], type: ProviderType): Promise<Outcome[]> {
    const { signal } = this.request.controller;
    signal.throwIfAborted();
    const cancelled = new Signal();
    const cancel = (): void => cancelled.fire();
    const stopped = new Promise<never>((_, reject) => cancelled.on(() => reject(signal.reason)));
    signal.addEventListener("abort", cancel);
    try {
      const ended = await Promise.race([stopped, Promise.all(calls.map((call) => this.runOne(call, type, cancelled)))]);
      this.ended.push(...ended.map(({ view }) => view));
      return ended;
    } catch (error) {
      cancel();
      throw error;
    } finally {
      signal.removeEventListener("abort", cancel);
    }
  }

  private async runOne(call: ModelCall, type: ProviderType, cancelled: Signal): Promise<Ended> {
    const { agentId, keyId, onEvent, controller } = this.request;
    const onProgress = (params: Fields): void => onEvent(progressEvent(call.id, params));
    const caller: Caller = { agentId, keyId, via: "chat", capabilities: {}, cancelled, gone: cancelled, onProgress };
    onEvent({ type: "tool_start", ...startedToolCall(call) });
    const started = performance.now();
    const outcome = await this.toolbox.run(call, type, caller);
    controller.signal.throwIfAborted();

    const { text, firstPage, images, isError } = outcome;
    const result: ToolResult = {
      kind: "result",
      callId: call.id,
      text: firstPage ?? text,
      isCut: firstPage !== undefined,
      images,
      isError,
      durationMs: Math.round(performance.now() - started),
      names: this.toolbox.names.takeUnsaved(),
    };
    await this.transcript.add(result, result.isCut ? text : undefined);
    const view = toolCallView(call, result);
    onEvent({ type: "tool_end", ...view });
    return { ...outcome, view };
  }
}

function progressEvent(id: string, params: Fields): TurnEvent {
  const progress = Number(params.get("progress")) || 0;
  const total = Number(params.get("total")) || undefined;
  return { type: "tool_progress", id, progress, total, message: decodeString(params.get("message")) };
}
