import type { ApprovalState, ApprovalSummary } from "../domain/approval.ts";
import type { Signal } from "../domain/signal.ts";
import type { Caller } from "../protocol/call.ts";
import { encodeFields, type RawJson } from "../protocol/raw-json.ts";

export const APPROVAL_LIFETIME_MS = 5 * 60 * 1000;

export interface ApprovalRequest {
  title: string;
  /** Shown as it is. */
  details: RawJson;
  /** By default `permission`. */
  kind?: ApprovalSummary["kind"];
  serverId?: string | null;
  /** Fires when the answer is no longer needed. */
  withdrawn?: Signal;
  /** Why the request no longer stands, if it does not. It is asked at each `recheck`. */
  objection?(): string | undefined;
}

export interface Verdict {
  state: Exclude<ApprovalState, "pending">;
  decidedBy: string | null;
  /** A sentence for the caller. */
  reason: string;
}

/** One request's wait for a person. Whatever ends it first gives the verdict. */
export class ApprovalWait {
  /** Undefined until the database has given it one. */
  id: string | undefined;
  readonly verdict: Promise<Verdict>;
  private settle!: (verdict: Verdict) => void;
  private readonly expiry = setTimeout(
    () => this.end({ state: "expired", decidedBy: null, reason: "Nobody decided within five minutes." }),
    APPROVAL_LIFETIME_MS,
  );
  private progress = 0;

  constructor(
    readonly caller: Caller,
    readonly request: ApprovalRequest,
  ) {
    this.verdict = new Promise((settle) => {
      this.settle = settle;
    });
    for (const signal of [caller.gone, caller.cancelled, request.withdrawn]) {
      signal?.on(() => this.withdraw("The caller left."));
    }
  }

  /** Progress keeps a client that resets its timeout on it from giving up. */
  tellCaller(): void {
    this.caller.onProgress?.(encodeFields({ progress: this.progress++, message: "Waiting for approval." }));
  }

  withdraw(reason: string): void {
    this.end(withdrawal(reason));
  }

  end(verdict: Verdict): void {
    clearTimeout(this.expiry);
    this.settle(verdict);
  }
}

export function withdrawal(reason: string): Verdict {
  return { state: "withdrawn", decidedBy: null, reason };
}
