import { randomUUID } from "node:crypto";
import type { Signal } from "../../domain/signal.ts";
import { toLegacyQuestion } from "../../protocol/legacy-forms.ts";
import {
  type Response,
  readMessages,
  writeNotification,
  writeRequest,
  writeResponse,
} from "../../protocol/messages.ts";
import type { Question } from "../../protocol/questions.ts";
import { decodeString, encode, encodeFields, type Fields, type RawJson } from "../../protocol/raw-json.ts";
import { RpcError } from "../../protocol/rpc-error.ts";
import type { Bus, Topic } from "../../store/bus.ts";
import { Abandoned } from "../../upstream/connection-error.ts";
import type { Exchange } from "../exchange.ts";

/** Puts a server's questions to a legacy client on the call's own stream, and pairs them with the answers it posts. */
export class ClientQuestions {
  private readonly waiting = new Map<string, (outcome: Fields | RpcError) => void>();
  private readonly answers: Topic<{ address: string; response: RawJson }>;

  constructor(bus: Bus) {
    this.answers = bus.topic("answer");
    this.answers.on(({ address, response }) =>
      this.waiting.get(address)?.((readMessages(response) as Response).outcome),
    );
  }

  async ask({ identity, reply }: Exchange, question: Question, cancelled: Signal): Promise<Fields> {
    const id = randomUUID();
    const address = `${identity.keyId} ${id}`;
    const { method, params } = toLegacyQuestion(question);
    try {
      return await new Promise((resolve, reject) => {
        const giveUp = (): void => reject(new Abandoned("The client is no longer there to answer."));
        if (!reply.canStream) return giveUp();
        this.waiting.set(address, (outcome) => (outcome instanceof RpcError ? reject(outcome) : resolve(outcome)));
        const withdraw = (): void => {
          const notice = writeNotification("notifications/cancelled", encodeFields({ requestId: id }));
          if (this.waiting.delete(address)) reply.send(notice);
          giveUp();
        };
        reply.send(writeRequest(encode(id), method, params));
        for (const ending of [reply.closed, cancelled, question.withdrawn]) ending?.on(withdraw);
      });
    } finally {
      this.waiting.delete(address);
    }
  }

  /** Only the key that was asked can answer. */
  answer(keyId: string, { id, outcome }: Response): void {
    this.answers.publish({ address: `${keyId} ${decodeString(id)}`, response: writeResponse(id, outcome) });
  }
}
