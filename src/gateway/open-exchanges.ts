import { MIB } from "../domain/limits.ts";
import { Slots } from "../domain/slots.ts";
import type { Exchange } from "./exchange.ts";

const TICKS_PER_KEEP_ALIVE = 10;
const MAX_UNSENT_BYTES_PER_KEY = 256 * MIB;

/** The exchanges that are under way, by key. */
export class OpenExchanges {
  private readonly byKey = new Map<string, Slots<Exchange>>();
  private ticks = 0;

  add(exchange: Exchange): void {
    const { keyId } = exchange.identity;
    const exchanges = this.byKey.get(keyId) ?? new Slots();
    const slot = exchanges.add(exchange);
    if (exchanges.size === 1) this.byKey.set(keyId, exchanges);
    exchange.reply.closed.on(() => exchanges.free(slot));
  }

  end(ofKey: (keyId: string) => boolean): void {
    for (const [keyId, exchanges] of this.byKey) {
      if (ofKey(keyId)) for (const exchange of exchanges) exchange.ended.fire();
    }
  }

  /** Call it every second. It keeps quiet replies alive, and cuts off those that a client leaves unread. */
  tick(): void {
    const keepsAlive = ++this.ticks % TICKS_PER_KEEP_ALIVE === 0;
    for (const [keyId, exchanges] of this.byKey) {
      if (exchanges.size === 0) this.byKey.delete(keyId);
      let unsent = 0;
      for (const { reply } of exchanges) {
        unsent += reply.unsentBytes;
        if (unsent > MAX_UNSENT_BYTES_PER_KEY && reply.unsentBytes > 0) reply.cutOff();
        else if (keepsAlive) reply.keepAlive();
      }
    }
  }
}
