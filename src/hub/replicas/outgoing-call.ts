import { Signal } from "../../domain/signal.ts";
import type { Caller } from "../../protocol/call.ts";
import { fieldsOf } from "../../protocol/json-reader.ts";
import type { Fields } from "../../protocol/raw-json.ts";
import { Abandoned, ConnectionError } from "../../upstream/connection-error.ts";
import { pack, type ToOrigin, type ToRunner, unpack } from "./call-notices.ts";

/** Longer than it takes for a new home to be chosen. */
const PLACEMENT_MS = 10_000;

/** The offer of a call to one replica. That may run it, until it declines or is seen to be gone. */
export interface Placement {
  id: string;
  runner: string;
  deliveredAt: number;
  isAccepted: boolean;
  tell(notice: ToRunner): void;
}

/** One call that another replica is to run: it passes on what the runner and the caller have to say to each other. */
export class OutgoingCall {
  placement: Placement | undefined;
  /** The signals that withdraw its questions, by their ids. */
  private readonly questions = new Map<number, Signal>();
  private readonly timer = setTimeout(() => this.giveUpUnlessAccepted(), PLACEMENT_MS);

  constructor(
    readonly caller: Caller,
    private readonly onEnd: (outcome: Promise<Fields>) => void,
  ) {}

  hear(notice: ToOrigin): void {
    if (notice.type === "progress") this.caller.onProgress?.(fieldsOf(notice.params));
    else if (notice.type === "log") this.caller.onLog?.(fieldsOf(notice.params));
    else if (notice.type === "question") void this.relay(notice);
    else if (notice.type === "withdrawn") this.questions.get(notice.questionId)?.fire();
    else if (notice.type === "end") this.end(unpack(notice.outcome));
  }

  fail(message: string): void {
    this.end(Promise.reject(new ConnectionError(message)));
  }

  giveUp(error: Error): void {
    this.placement?.tell({ type: "cancel" });
    this.end(Promise.reject(error));
  }

  private giveUpUnlessAccepted(): void {
    if (this.placement?.isAccepted) return;
    const risk = this.placement ? "may have run" : "did not run";
    this.giveUp(
      new ConnectionError(`The replica that has to run the call cannot be reached through the database. It ${risk}.`),
    );
  }

  private async relay({ questionId, method, params }: Extract<ToOrigin, { type: "question" }>): Promise<void> {
    const withdrawn = new Signal();
    this.questions.set(questionId, withdrawn);
    const answer = this.caller.ask?.({ method, params: fieldsOf(params), withdrawn });
    const outcome = await pack(answer ?? Promise.reject(new Abandoned("The caller takes no questions.")));
    this.questions.delete(questionId);
    this.placement?.tell({ type: "answer", questionId, outcome });
  }

  private end(outcome: Promise<Fields>): void {
    clearTimeout(this.timer);
    this.onEnd(outcome);
    for (const withdrawn of this.questions.values()) withdrawn.fire();
  }
}
