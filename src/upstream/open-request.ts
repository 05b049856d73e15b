import { MAX_CALL_MS } from "../domain/limits.ts";
import { Signal } from "../domain/signal.ts";
import type { Caller } from "../protocol/call.ts";
import type { Fields } from "../protocol/raw-json.ts";
import { Timeout } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import type { Headers } from "./transport.ts";

export interface RequestOptions {
  /** Left out for the hub's own requests. */
  caller?: Caller;
  meta?: Fields;
  headers?: Headers;
  /** Left out for a request that is meant to stay open. */
  timeoutMs?: number;
  cancelled?: Signal;
  /** Cutting the request's stream is the cancellation, so none is announced. */
  cancelsByCutting?: boolean;
  onAcknowledged?: () => void;
}

export interface Waiter {
  resolve(result: Fields): void;
  reject(error: Error): void;
}

/** A request that the server has not answered yet, and its clock. */
export class OpenRequest {
  caller: Caller | undefined;
  readonly timeoutMs: number | undefined;
  readonly cancelsByCutting: boolean | undefined;
  readonly onAcknowledged: (() => void) | undefined;
  /** Where the answer goes, for as long as somebody waits for it. */
  waiter: Waiter | undefined;
  private questions = 0;
  private readonly startedAt = Date.now();
  private readonly timer: NodeJS.Timeout | undefined;

  constructor(
    /** Its key among the channel's open requests: its id, unless it stands in for other cancelled calls. */
    public slot: number | string,
    options: RequestOptions,
    private readonly onTimeout: (request: OpenRequest, error: Timeout) => void,
  ) {
    this.caller = options.caller;
    this.timeoutMs = options.timeoutMs;
    this.cancelsByCutting = options.cancelsByCutting;
    this.onAcknowledged = options.onAcknowledged;
    if (this.timeoutMs !== undefined) this.timer = setTimeout(() => this.expire(), this.timeoutMs);
  }

  /** Nobody waits for it any more, but the server may still be working on it. */
  get isCancelled(): boolean {
    return this.waiter === undefined;
  }

  get isAsking(): boolean {
    return this.questions > 0;
  }

  /** Keeps of the caller only who it was, since the rest holds on to its whole request. */
  cancel(error: Error): void {
    this.waiter?.reject(error);
    this.waiter = undefined;
    if (!this.caller) return;
    const { agentId, keyId, via } = this.caller;
    this.caller = { agentId, keyId, via, capabilities: {}, cancelled: new Signal(), gone: new Signal() };
  }

  restartClock(): void {
    if (this.isCancelled) return;
    if (Date.now() - this.startedAt < MAX_CALL_MS) this.timer?.refresh();
    else this.onTimeout(this, new Timeout(diagnoses.callTooLong()));
  }

  /** The server is not to blame for the time that the caller takes over a question. */
  async whileAsking<Answer>(answer: Promise<Answer>): Promise<Answer> {
    this.questions++;
    try {
      return await answer;
    } finally {
      this.questions--;
      this.restartClock();
    }
  }

  /** Gives the waiter. It lets go of the caller, since a map that has held the request may point at it for long. */
  end(): Waiter | undefined {
    const { waiter } = this;
    clearTimeout(this.timer);
    this.waiter = this.caller = undefined;
    return waiter;
  }

  private expire(): void {
    if (this.isAsking && !this.isCancelled) this.restartClock();
    else this.onTimeout(this, new Timeout(diagnoses.readTimeout((this.timeoutMs ?? 0) / 1000)));
  }
}
