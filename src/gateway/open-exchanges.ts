import { MIB } from "../domain/limits.ts";
import type { Hub } from "../hub/hub.ts";
import type { Exchange } from "./exchange.ts";

const TICK_MS = 1000;
const TICKS_PER_KEEP_ALIVE = 10;
const MAX_UNSENT_BYTES_PER_KEY = 256 * MIB;

/** The exchanges that are under way, by key. It keeps them alive, and ends them when their key stops being valid. */
export class OpenExchanges {
  private readonly byKey = new Map<string, Set<Exchange>>();
  private readonly timer = setInterval(() => this.tick(), TICK_MS);
  private ticks = 0;

  constructor(private readonly hub: Hub) {
    hub.keys.revoked.on(() => this.endInvalid());
    hub.agents.changed.on(() => this.endInvalid());
  }

  add(exchange: Exchange): void {
    const { keyId } = exchange.identity;
    const exchanges = this.byKey.get(keyId) ?? new Set();
    this.byKey.set(keyId, exchanges.add(exchange));
    exchange.reply.closed.on(() => exchanges.delete(exchange));
  }

  close(): void {
    clearInterval(this.timer);
    for (const exchanges of this.byKey.values()) for (const exchange of exchanges) exchange.ended.fire();
  }

  private tick(): void {
    this.endInvalid();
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

  private endInvalid(): void {
    for (const [keyId, exchanges] of this.byKey) {
      if (!this.hub.keys.isValid(keyId)) for (const exchange of exchanges) exchange.ended.fire();
    }
  }
}
