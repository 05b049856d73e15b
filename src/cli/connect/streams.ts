import { Signal } from "../../domain/signal.ts";
import { LIST_TOPICS, listChangedMethod } from "../../protocol/catalog.ts";
import { fieldsOf } from "../../protocol/json-reader.ts";
import { type Message, writeNotification } from "../../protocol/messages.ts";
import type { Fields, RawJson } from "../../protocol/raw-json.ts";
import { asRpcError, RpcError } from "../../protocol/rpc-error.ts";
import type { Headers } from "../../upstream/transport.ts";
import type { Cancellation } from "./cancellation.ts";
import type { Delivery, EndpointClient } from "./endpoint-client.ts";
import { readReply } from "./read-reply.ts";

/** The streams on which a client hears of changes. It sees each as one, however often the hub restarts. */
export class Streams {
  constructor(
    private readonly hub: EndpointClient,
    private readonly write: (message: RawJson) => void,
  ) {}

  /** Keeps a legacy session's stream open until `cancelled`. Resolves when the first try has ended. */
  followSession(headers: Headers, cancelled: Cancellation): Promise<void> {
    const delivery = { headers, isRepeatable: true, cancelled };
    const tried = new Signal();
    const open = async (): Promise<RpcError | undefined> => {
      const response = await this.hub.send(delivery);
      if (tried.fired && response.statusCode === 200) {
        for (const topic of LIST_TOPICS) this.write(writeNotification(listChangedMethod(topic)));
      }
      tried.fire();
      const outcome = await readReply(response, this.write);
      // A disabled agent may be enabled again.
      return outcome instanceof RpcError && response.statusCode !== 403 ? outcome : undefined;
    };
    void this.keepOpen(cancelled, () => open().finally(() => tried.fire()));
    return new Promise((resolve) => tried.on(resolve));
  }

  /** Keeps a `subscriptions/listen` open until it is cancelled, and gives the hub's refusal if there is one. */
  async listen(delivery: Required<Delivery>): Promise<RpcError | undefined> {
    let isAcknowledged = false;
    const pass = (text: RawJson, message: Message): void => {
      const acknowledges = message.kind === "notification" && message.method.endsWith("/acknowledged");
      if (acknowledges && isAcknowledged) this.announceGap(message.params);
      else this.write(text);
      isAcknowledged ||= acknowledges;
    };
    return this.keepOpen(delivery.cancelled, async () => {
      try {
        const outcome = await readReply(await this.hub.send(delivery), pass);
        return outcome instanceof RpcError ? outcome : undefined;
      } catch (error) {
        return isAcknowledged ? undefined : asRpcError(error);
      }
    });
  }

  private async keepOpen(
    cancelled: Cancellation,
    open: () => Promise<RpcError | undefined>,
  ): Promise<RpcError | undefined> {
    for (let tries = 1; ; tries++) {
      const refusal = await open().catch(() => undefined);
      if (refusal || cancelled.aborted || !(await this.hub.pause(tries))) return refusal;
    }
  }

  /** Any list may have changed while the stream was closed. */
  private announceGap(acknowledgement: Fields): void {
    const filter = fieldsOf(acknowledgement.get("notifications"));
    const tag = new Map([...acknowledgement].filter(([key]) => key === "_meta"));
    for (const topic of LIST_TOPICS) {
      if (filter.has(`${topic}ListChanged`)) this.write(writeNotification(listChangedMethod(topic), tag));
    }
  }
}
