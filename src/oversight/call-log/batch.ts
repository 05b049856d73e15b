import { crc32 } from "node:zlib";
import type { CallFilter, CallView } from "../../domain/call-log.ts";
import type { BatchLabels, BatchRow } from "../../store/call-rows.ts";
import type { CallRecord } from "../call-record.ts";

// A row for each call would cost more than the call does, so one row holds a batch. Each of its texts is listed once,
// in `names`. A call is a run of positions in that list, in `labels`, and a run of figures, in `numbers`.

const BATCH_SIZE = 1000;
const BATCH_SPAN_MS = 60 * 60 * 1000;
/** A call's id is its batch's id and then its index. */
const INDEX_DIGITS = 3;

const LABELS = ["agentId", "keyId", "serverId", "tool", "interface", "outcome"] as const;
const LABEL_BYTES = 2 * LABELS.length;
const At = {
  time: 0,
  microseconds: 4,
  requestBytes: 8,
  responseBytes: 12,
  decidedBy: 16,
  viaCallTool: 18,
  hasPayload: 19,
};
const NUMBER_BYTES = 20;
const MAX_UINT32 = 2 ** 32 - 1;

/** A batch that calls are being added to. It is stored anew as it grows, so that a quiet hub's rows are full too. */
export class OpenBatch {
  size = 0;
  savedSize = 0;
  endMs: number;
  private readonly positions = new Map<string | null, number>();
  private readonly labels = new DataView(new ArrayBuffer(BATCH_SIZE * LABEL_BYTES));
  private readonly numbers = new DataView(new ArrayBuffer(BATCH_SIZE * NUMBER_BYTES));

  constructor(
    readonly id: string,
    private readonly startMs: number,
  ) {
    this.endMs = startMs;
  }

  get unsavedCalls(): number {
    return this.size - this.savedSize;
  }

  /** Times within a batch never fall, even if the clock does. */
  takes(time: number): boolean {
    return this.size < BATCH_SIZE && time >= this.endMs && time - this.startMs < BATCH_SPAN_MS;
  }

  add(call: CallRecord, time: number): void {
    const { labels, numbers } = this;
    let labelAt = this.size * LABEL_BYTES;
    for (const label of LABELS) {
      labels.setUint16(labelAt, this.positionOf(call[label]));
      labelAt += 2;
    }
    const at = this.size * NUMBER_BYTES;
    numbers.setUint32(at + At.time, time - this.startMs);
    numbers.setUint32(at + At.microseconds, Math.min(Math.round(call.durationMs * 1000), MAX_UINT32));
    numbers.setUint32(at + At.requestBytes, call.requestBytes);
    numbers.setUint32(at + At.responseBytes, call.responseBytes);
    numbers.setUint16(at + At.decidedBy, this.positionOf(call.decidedBy));
    numbers.setUint8(at + At.viaCallTool, Number(call.viaCallTool));
    numbers.setUint8(at + At.hasPayload, Number(call.hasPayload));
    this.endMs = time;
    this.size++;
  }

  row(): BatchRow {
    const names = [...this.positions.keys()];
    return {
      id: this.id,
      start_time: new Date(this.startMs).toISOString(),
      end_time: new Date(this.endMs).toISOString(),
      size: this.size,
      terms: names.map((name) => termOf(name ?? "")).join(""),
      names: JSON.stringify(names),
      labels: Buffer.from(this.labels.buffer, 0, this.size * LABEL_BYTES).toString("base64"),
      numbers: Buffer.from(this.numbers.buffer, 0, this.size * NUMBER_BYTES).toString("base64"),
    };
  }

  private positionOf(name: string | null): number {
    const known = this.positions.get(name);
    if (known !== undefined) return known;
    this.positions.set(name, this.positions.size);
    return this.positions.size - 1;
  }
}

/** A batch as it is read. Its numbers are needed only once a call in it has matched. */
export class StoredBatch {
  readonly id: string;
  private readonly size: number;
  private readonly startMs: number;
  private readonly names: (string | null)[];
  private readonly labels: DataView;

  constructor(row: BatchLabels) {
    this.id = row.id;
    this.size = row.size;
    this.startMs = Date.parse(row.start_time);
    this.names = JSON.parse(row.names);
    this.labels = unpacked(row.labels);
  }

  /** The indexes of the calls that match, oldest first. */
  matching(filter: CallFilter): number[] {
    let matches: number[] | undefined;
    for (const [column, label] of LABELS.entries()) {
      if (filter[label] === undefined) continue;
      const position = this.names.indexOf(filter[label]);
      matches = matches?.filter((index) => this.position(index, column) === position) ?? this.having(column, position);
    }
    return matches ?? Array.from({ length: this.size }, (_, index) => index);
  }

  timeOf(index: number, numbers: DataView): number {
    return this.startMs + numbers.getUint32(index * NUMBER_BYTES + At.time);
  }

  call(index: number, numbers: DataView): CallView {
    const at = index * NUMBER_BYTES;
    const labels = Object.fromEntries(LABELS.map((label, column) => [label, this.names[this.position(index, column)]]));
    return {
      id: callIdOf(this.id, index),
      time: new Date(this.timeOf(index, numbers)).toISOString(),
      ...(labels as Pick<CallView, (typeof LABELS)[number]>),
      viaCallTool: numbers.getUint8(at + At.viaCallTool) === 1,
      durationMs: numbers.getUint32(at + At.microseconds) / 1000,
      requestBytes: numbers.getUint32(at + At.requestBytes),
      responseBytes: numbers.getUint32(at + At.responseBytes),
      decidedBy: this.names[numbers.getUint16(at + At.decidedBy)] ?? null,
      hasPayload: numbers.getUint8(at + At.hasPayload) === 1,
    };
  }

  private having(column: number, position: number): number[] {
    const indexes: number[] = [];
    for (let index = 0; index < this.size; index++) if (this.position(index, column) === position) indexes.push(index);
    return indexes;
  }

  private position(index: number, column: number): number {
    return this.labels.getUint16(index * LABEL_BYTES + 2 * column);
  }
}

export function unpacked(base64: string): DataView {
  const { buffer, byteOffset, length } = Buffer.from(base64, "base64");
  return new DataView(buffer, byteOffset, length);
}

/** A short stand-in for a name, by which the database can rule a batch out. */
export function termOf(name: string): string {
  return ` ${crc32(name).toString(36)}`;
}

export function callIdOf(batchId: string, index: number): string {
  return batchId + String(index).padStart(INDEX_DIGITS, "0");
}

export function placeOf(callId: string): { batchId: string; index: number } {
  return { batchId: callId.slice(0, -INDEX_DIGITS), index: Number(callId.slice(-INDEX_DIGITS)) };
}
