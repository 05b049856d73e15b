import type { CallOutcome } from "../domain/call-log.ts";
import { Fault } from "../domain/errors.ts";
import type { CallCounters } from "../oversight/call-counters.ts";
import type { CallWriter } from "../oversight/call-log/writer.ts";
import { CallRecord, Refusal } from "../oversight/call-record.ts";
import type { EventFeed } from "../oversight/event-feed.ts";
import { payloadOf } from "../oversight/payloads.ts";
import { toMicrosecond } from "../oversight/tally.ts";
import type { Tracing } from "../oversight/tracing.ts";
import type { Caller } from "../protocol/call.ts";
import { needsInput } from "../protocol/questions.ts";
import { EMPTY_OBJECT, encodeFields, type Fields } from "../protocol/raw-json.ts";
import { RpcError } from "../protocol/rpc-error.ts";
import { Abandoned, ConnectionError } from "../upstream/connection-error.ts";
import type { Agents } from "./agents.ts";
import type { Secrets } from "./secrets.ts";

const MAX_UNKNOWN_NAME_LENGTH = 128;
/** Two quotes, a colon and a comma or a brace. */
const PUNCTUATION_PER_MEMBER = 4;

/** Where the record of a call goes. */
export interface CallSinks {
  writer: CallWriter;
  counters: CallCounters;
  events: EventFeed;
  tracing: Tracing | undefined;
}

/** Gives each call that has ended to the log, the metrics, the event stream and its trace. It waits for none. */
export class CallRecorder {
  constructor(
    private readonly sinks: CallSinks,
    private readonly agents: Agents,
    private readonly secrets: Secrets,
  ) {}

  begin(caller: Caller, meta: Fields): CallRecord {
    const record = new CallRecord(caller);
    record.endSpan = this.sinks.tracing?.begin(record, meta);
    return record;
  }

  answered(record: CallRecord, result: Fields): void {
    if (result.get("isError") === "true") record.outcome = "tool_error";
    else if (needsInput(result)) record.outcome = "input_required";
    record.responseBytes = sizeOf(result);
    this.end(record, result);
  }

  failed(record: CallRecord, error: unknown, caller: Caller): void {
    record.outcome = outcomeOf(error, record, caller);
    if (error instanceof RpcError) record.responseBytes = error.raw.length;
    this.end(record, answerOf(error));
  }

  private end(record: CallRecord, answer: Fields): void {
    const { writer, counters, events } = this.sinks;
    const time = Date.now();
    if (record.sentAt !== undefined) record.durationMs = toMicrosecond(performance.now() - record.sentAt);
    if (!record.isKnownTool) record.tool = this.harmless(record.tool);
    record.requestBytes = record.arguments?.length ?? 0;
    const logsPayloads = this.agents.find(record.agentId)?.settings.logPayloads;

    writer.add(
      record,
      time,
      logsPayloads ? payloadOf(record.arguments ?? EMPTY_OBJECT, answer, this.secrets.clean) : undefined,
    );
    counters.add(record);
    if (events.takesCall(time)) events.addCall(record.view(writer.lastCallId, time));
    record.endSpan?.();
  }

  /** A name that the caller made up. It is copied, because a slice would keep the whole request in memory. */
  private harmless(name: string): string {
    const head = this.secrets.clean(name.slice(0, 8 * MAX_UNKNOWN_NAME_LENGTH)).slice(0, MAX_UNKNOWN_NAME_LENGTH);
    return Buffer.from(head.replace(/\p{C}/gu, "\uFFFD")).toString();
  }
}

function outcomeOf(error: unknown, { sentAt }: CallRecord, { cancelled }: Caller): CallOutcome {
  if (error instanceof Refusal) return error.outcome;
  if (error instanceof RpcError) return sentAt === undefined ? "invalid" : "server_error";
  return cancelled.fired ? "cancelled" : "failed";
}

/** Only what the caller is told as well. */
function answerOf(error: unknown): Fields {
  if (error instanceof RpcError) return new Map([["error", error.raw]]);
  const isExpected = error instanceof Fault || error instanceof ConnectionError || error instanceof Abandoned;
  return encodeFields({ error: { message: isExpected ? error.message : "The hub failed." } });
}

function sizeOf(fields: Fields): number {
  let bytes = 1;
  for (const [key, value] of fields) bytes += key.length + value.length + PUNCTUATION_PER_MEMBER;
  return bytes;
}
