import type { CallView } from "../domain/call-log.ts";
import { Emitter } from "../domain/emitter.ts";
import type { HubEvent } from "../domain/event.ts";
import type { Bus, Topic } from "../store/bus.ts";

export const EVENT_BATCH_MS = 250;
const MAX_CALLS_PER_BATCH = 100;
/** This many fit a notice between replicas. */
const CALLS_PER_NOTICE = 10;
const RENEW_INTEREST_MS = 5000;
const INTEREST_LASTS_MS = 3 * RENEW_INTEREST_MS;

/** Carries events to the listeners of every replica. Calls are sent only while some replica has a listener. */
export class EventFeed {
  private readonly events: Topic<HubEvent>;
  private readonly interest: Topic<true>;
  private readonly listeners = new Emitter<HubEvent>();
  private listenerCount = 0;
  private renewal: NodeJS.Timeout | undefined;
  private wantedUntil = 0;
  private calls: CallView[] = [];
  private skipped = 0;

  constructor(bus: Bus) {
    this.events = bus.topic("events");
    this.events.on((event) => this.listeners.emit(event));
    this.interest = bus.topic("interest in events");
    this.interest.on(() => {
      this.wantedUntil = Date.now() + INTEREST_LASTS_MS;
    });
  }

  /** Returns the function that ends the listening. */
  listen(listener: (event: HubEvent) => void): () => void {
    const stop = this.listeners.on(listener);
    if (this.listenerCount++ === 0) {
      this.interest.publish(true);
      this.renewal = setInterval(() => this.interest.publish(true), RENEW_INTEREST_MS).unref();
    }
    return () => {
      stop();
      if (--this.listenerCount === 0) clearInterval(this.renewal);
    };
  }

  publish(event: HubEvent): void {
    this.events.publish(event);
  }

  /** Whether the call that ended at this time is to be given to `addCall`. One that there is no room for is counted. */
  takesCall(time: number): boolean {
    if (time > this.wantedUntil) return false;
    if (this.calls.length < MAX_CALLS_PER_BATCH) return true;
    this.skipped++;
    return false;
  }

  addCall(call: CallView): void {
    if (this.calls.push(call) === 1) setTimeout(() => this.sendCalls(), EVENT_BATCH_MS).unref();
  }

  private sendCalls(): void {
    const { calls, skipped } = this;
    this.calls = [];
    this.skipped = 0;
    while (calls.length > 0) {
      const some = calls.splice(0, CALLS_PER_NOTICE);
      this.publish({ type: "calls", calls: some, skipped: calls.length === 0 ? skipped : 0 });
    }
  }
}
