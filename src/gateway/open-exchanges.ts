import { BusyMap } from "../domain/busy-map.ts";
import { MIB } from "../domain/limits.ts";
import type { Exchange } from "./exchange.ts";
import { KEEP_ALIVE_SECONDS, type Reply } from "./reply.ts";

const MAX_UNSENT_BYTES_PER_KEY = 256 * MIB;

/** The exchanges that are under way. */
export class OpenExchanges {
  private readonly exchanges = new BusyMap<Reply, Exchange>();
  private ticks = 0;

  add(exchange: Exchange): void {
    const { reply } = exchange;
    this.exchanges.set(reply, exchange);
    reply.closed.on(() => this.exchanges.delete(reply));
  }

  end(ofKey: (keyId: string) => boolean): void {
    for (const { identity, ended } of this.exchanges.values()) if (ofKey(identity.keyId)) ended.fire();
  }

  /** Call it every second. It keeps quiet replies alive, and cuts off those that a client leaves unread. */
  tick(): void {
    const keepsAlive = ++this.ticks % KEEP_ALIVE_SECONDS === 0;
    const unsentByKey = new Map<string, number>();
    for (const { identity, reply } of this.exchanges.values()) {
      const unsent = (unsentByKey.get(identity.keyId) ?? 0) + reply.unsentBytes;
      unsentByKey.set(identity.keyId, unsent);
      if (unsent > MAX_UNSENT_BYTES_PER_KEY && reply.unsentBytes > 0) reply.cutOff();
      else if (keepsAlive) reply.keepAlive();
    }
  }
}
