import { Emitter } from "../domain/emitter.ts";
import { Queue } from "../domain/queue.ts";
import { decodeString, type Fields } from "../protocol/raw-json.ts";
import type { Connection } from "./connection.ts";

export type UpdateListener = (params: Fields) => void;

interface Subscription {
  listeners: Set<UpdateListener>;
  /** One step at a time, or the end of one subscription could overtake the start of the next. */
  steps: Queue;
  upstream?: { connection: Connection; end(): Promise<void> };
}

/** The resources that callers follow on one lane: each once upstream, and again on every new connection. */
export class Subscriptions {
  /** The lane has a new connection. */
  readonly attached = new Emitter<Connection>();
  private readonly byUri = new Map<string, Subscription>();
  private connection: Connection | undefined;

  get isEmpty(): boolean {
    return this.byUri.size === 0;
  }

  attach(connection: Connection): void {
    this.connection = connection;
    connection.relay.resourceUpdated.on((params) => {
      if (this.connection === connection) this.announce(params);
    });
    for (const [uri, subscription] of this.byUri) this.reconcile(uri, subscription).catch(() => {});
    this.attached.emit(connection);
  }

  /** Resolves when the server has agreed, or at once if it is offline. The listener stays even if it refuses. */
  add(uri: string, listener: UpdateListener): Promise<void> {
    const subscription = this.byUri.get(uri) ?? { listeners: new Set(), steps: new Queue() };
    this.byUri.set(uri, subscription);
    subscription.listeners.add(listener);
    return this.reconcile(uri, subscription);
  }

  remove(uri: string, listener: UpdateListener): void {
    const subscription = this.byUri.get(uri);
    if (subscription?.listeners.delete(listener)) this.reconcile(uri, subscription).catch(() => {});
  }

  /** Brings the server into line with whether anyone listens. */
  private reconcile(uri: string, subscription: Subscription): Promise<void> {
    return subscription.steps.run(async () => {
      const { connection } = this;
      const { listeners, upstream } = subscription;
      if (listeners.size === 0) {
        subscription.upstream = undefined;
        await upstream?.end();
        if (listeners.size === 0 && this.byUri.get(uri) === subscription) this.byUri.delete(uri);
      } else if (connection && !connection.channel.fault && upstream?.connection !== connection) {
        const end = await connection.dialect.followResource(uri, connection.settings.readTimeoutSeconds * 1000);
        subscription.upstream = { connection, end };
      }
    });
  }

  private announce(params: Fields): void {
    const updated = decodeString(params.get("uri")) ?? "";
    for (const [uri, { listeners }] of this.byUri) {
      const isPart = updated.startsWith(uri) && /[/?#]/.test(updated.slice(uri.length - 1, uri.length + 1));
      if (updated === uri || isPart) for (const listener of listeners) listener(params);
    }
  }
}
