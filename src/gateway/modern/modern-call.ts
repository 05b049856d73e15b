import { Signal } from "../../domain/signal.ts";
import type { Identity } from "../../hub/keys.ts";
import type { Caller } from "../../protocol/call.ts";
import { fieldsOf } from "../../protocol/json-reader.ts";
import type { LogLevel } from "../../protocol/log-levels.ts";
import { toModernQuestion } from "../../protocol/modern-forms.ts";
import { type ClientCapabilities, inputRequired, type Question } from "../../protocol/questions.ts";
import { encode, type Fields } from "../../protocol/raw-json.ts";
import { Abandoned } from "../../upstream/connection-error.ts";
import type { Outcome } from "../methods.ts";
import type { Notify } from "../notices.ts";
import type { Envelope } from "./envelope.ts";

/** One request of a call, and the way to answer it. */
export interface Round {
  onProgress: Notify | undefined;
  onLog: Notify | undefined;
  /** Each fires if the request is given up. */
  endings: Signal[];
  respond(outcome: Outcome): void;
  /** Keeps the call for the client's next request, and gives the `requestState` that finds it again. */
  park(call: ModernCall): string;
}

interface OpenQuestion {
  question: Question;
  answer(result: Fields): void;
  giveUp(): void;
}

/**
 * A modern client's call. Such a client cannot be sent a question, so one ends the round with `input_required`,
 * while the call stays open upstream. The client's next request carries it on; it is never sent again.
 */
export class ModernCall implements Caller {
  readonly agentId: string;
  readonly keyId: string;
  readonly via = "mcp";
  readonly capabilities: ClientCapabilities;
  readonly logLevel: LogLevel | undefined;
  readonly cancelled = new Signal();
  readonly gone = this.cancelled;
  readonly repeatsCalls = true;
  onProgress: Notify | undefined;
  onLog: Notify | undefined;
  private round: Round | undefined;
  private questions: Map<string, OpenQuestion> | undefined;
  private asked = 0;
  private outcome: Outcome | undefined;

  constructor({ agentId, keyId }: Identity, { capabilities, logLevel }: Envelope, round: Round) {
    this.agentId = agentId;
    this.keyId = keyId;
    this.capabilities = capabilities;
    this.logLevel = logLevel;
    this.begin(round);
  }

  ask(question: Question): Promise<Fields> {
    return new Promise((answer, reject) => {
      const key = `question-${++this.asked}`;
      const giveUp = (): void => {
        this.questions?.delete(key);
        reject(new Abandoned("The client is no longer there to answer."));
      };
      this.questions ??= new Map();
      this.questions.set(key, { question: toModernQuestion(question), answer, giveUp });
      this.cancelled.on(giveUp);
      question.withdrawn?.on(giveUp);
      // Questions that come together go out together.
      setImmediate(() => this.endRound());
    });
  }

  finish(outcome: Outcome): void {
    this.outcome = outcome;
    for (const { giveUp } of this.questions?.values() ?? []) giveUp();
    this.endRound();
  }

  resume(round: Round, answers: Fields): void {
    this.begin(round);
    for (const [key, answer] of answers) {
      this.questions?.get(key)?.answer(fieldsOf(answer));
      this.questions?.delete(key);
    }
    this.endRound();
  }

  private begin(round: Round): void {
    this.round = round;
    this.onProgress = round.onProgress;
    this.onLog = round.onLog;
    const cancel = (): void => {
      if (this.round === round) this.cancelled.fire();
    };
    for (const ending of round.endings) ending.on(cancel);
  }

  /** Answers the round's request, if there is anything to say yet. */
  private endRound(): void {
    const { round, outcome, questions } = this;
    if (!round || !(outcome || questions?.size)) return;
    this.round = undefined;
    if (outcome) {
      round.respond(outcome);
      return;
    }
    const asking = [...(questions ?? [])].map(([key, { question }]) => [key, question] as const);
    round.respond(inputRequired(asking).set("requestState", encode(round.park(this))));
  }
}
