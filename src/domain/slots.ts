/**
 * Holds things that come and go by the thousand each second. A long-lived `Set` would do, but the tables that it
 * discards go on pointing at what they held, so that every request would outlive the cheap garbage collections.
 */
export class Slots<Item extends object> {
  private readonly items: (Item | undefined)[] = [];
  private readonly vacant: number[] = [];

  /** Gives the slot to pass to `free`, once. */
  add(item: Item): number {
    const slot = this.vacant.pop() ?? this.items.length;
    this.items[slot] = item;
    return slot;
  }

  free(slot: number): void {
    this.items[slot] = undefined;
    this.vacant.push(slot);
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (const item of this.items) if (item) yield item;
  }
}
