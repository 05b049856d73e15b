import { decodeString, type Fields } from "../protocol/raw-json.ts";
import type { Connection } from "./connection.ts";

export type UpdateListener = (params: Fields) => void;

interface Subscription {
  listeners: Set<UpdateListener>;
  /** Gives the function that ends the subscription on the present connection. */
  upstream: Promise<() => void> | undefined;
}

/** The resources that callers follow on one lane: each once upstream, and again on every new connection. */
export class Subscriptions {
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
    for (const [uri, subscription] of this.byUri) this.follow(uri, subscription);
  }

  /** Resolves when the server has agreed, or at once if it is offline. The listener stays even if it refuses. */
  async add(uri: string, listener: UpdateListener): Promise<void> {
    const subscription = this.byUri.get(uri) ?? { listeners: new Set(), upstream: undefined };
    this.byUri.set(uri, subscription);
    if (subscription.listeners.add(listener).size === 1) this.follow(uri, subscription);
    await subscription.upstream;
  }

  remove(uri: string, listener: UpdateListener): void {
    const subscription = this.byUri.get(uri);
    if (!subscription?.listeners.delete(listener) || subscription.listeners.size > 0) return;
    this.byUri.delete(uri);
    subscription.upstream?.then(
      (end) => end(),
      () => {},
    );
  }

  private follow(uri: string, subscription: Subscription): void {
    if (!this.connection || this.connection.channel.fault) return;
    const { dialect, settings } = this.connection;
    subscription.upstream = dialect.followResource(uri, settings.readTimeoutSeconds * 1000);
    subscription.upstream.catch(() => {});
  }

  private announce(params: Fields): void {
    const updated = decodeString(params.get("uri")) ?? "";
    for (const [uri, { listeners }] of this.byUri) {
      const isPart = updated.startsWith(uri) && /[/?#]/.test(updated.slice(uri.length - 1, uri.length + 1));
      if (updated === uri || isPart) for (const listener of listeners) listener(params);
    }
  }
}
