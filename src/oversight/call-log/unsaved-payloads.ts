import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallPayload } from "../../domain/call-log.ts";
import { MIB } from "../../domain/limits.ts";
import type { CallRows, PayloadRow } from "../../store/call-rows.ts";

const MAX_BYTES = 16 * MIB;
const PAYLOADS_PER_WRITE = 100;

/** Payloads that wait to be stored, already sealed. */
export class UnsavedPayloads {
  private readonly payloads: PayloadRow[] = [];
  private bytes = 0;

  constructor(private readonly rows: CallRows) {}

  get hasRoom(): boolean {
    return this.bytes < MAX_BYTES;
  }

  add(callId: string, time: number, payload: CallPayload): void {
    const row = this.rows.sealPayload(callId, time, payload);
    this.payloads.push(row);
    this.bytes += row.sealed_payload.length;
  }

  /** It does not wait for those that are added meanwhile, which might never end. */
  async save(): Promise<void> {
    for (let due = this.payloads.length; due > 0; due -= PAYLOADS_PER_WRITE) {
      const some = this.payloads.slice(0, PAYLOADS_PER_WRITE);
      await this.rows.savePayloads(some);
      for (const row of this.payloads.splice(0, some.length)) this.bytes -= row.sealed_payload.length;
      await nextTurn();
    }
  }
}
