const WINDOW_MS = 60_000;
const SLOT_MS = 1000;

/** The calls of the last minute, in slots of a second. No 60 seconds ever hold more than the limit. */
export class RateWindow {
  /** Oldest first. A slot's calls count until a minute after the last of them. */
  private readonly slots: { first: number; last: number; calls: number }[] = [];
  private calls = 0;

  /** Counts a call and gives 0, or gives the milliseconds until there is room for one. */
  take(limit: number, now: number): number {
    while (this.slots[0] && this.slots[0].last + WINDOW_MS <= now) {
      this.calls -= this.slots[0].calls;
      this.slots.shift();
    }
    if (this.calls >= limit) return this.timeOfRoom(limit) - now;

    const slot = this.slots.at(-1);
    if (slot && now - slot.first < SLOT_MS) {
      slot.last = now;
      slot.calls++;
    } else {
      this.slots.push({ first: now, last: now, calls: 1 });
    }
    this.calls++;
    return 0;
  }

  /** More than one slot may have to pass, if the limit has been lowered. */
  private timeOfRoom(limit: number): number {
    let left = this.calls;
    let time = 0;
    for (const { last, calls } of this.slots) {
      if (left < limit) break;
      left -= calls;
      time = last + WINDOW_MS;
    }
    return time;
  }
}
