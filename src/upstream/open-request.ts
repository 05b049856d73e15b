import { MAX_CALL_MS } from "../domain/limits.ts";
import type { Caller } from "../protocol/call.ts";
import type { Fields } from "../protocol/raw-json.ts";
import { Timeout } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";

/** A request that the server has not answered yet, and its clock. */
export class OpenRequest {
  /** Nobody waits for it any more, but the server may still be working on it. */
  isCancelled = false;
  onAcknowledged: (() => void) | undefined;
  private questions = 0;
  private readonly startedAt = Date.now();
  private readonly timer: NodeJS.Timeout | undefined;

  constructor(
    readonly caller: Caller | undefined,
    readonly resolve: (result: Fields) => void,
    readonly reject: (error: Error) => void,
    private readonly timeoutMs: number | undefined,
    private readonly onTimeout: (error: Timeout) => void,
  ) {
    if (timeoutMs !== undefined) this.timer = setTimeout(() => this.expire(), timeoutMs);
  }

  get isAsking(): boolean {
    return this.questions > 0;
  }

  restartClock(): void {
    if (this.isCancelled) return;
    if (Date.now() - this.startedAt < MAX_CALL_MS) this.timer?.refresh();
    else this.onTimeout(new Timeout(diagnoses.callTooLong()));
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

  stopClock(): void {
    clearTimeout(this.timer);
  }

  private expire(): void {
    if (this.isAsking && !this.isCancelled) this.restartClock();
    else this.onTimeout(new Timeout(diagnoses.readTimeout((this.timeoutMs ?? 0) / 1000)));
  }
}
