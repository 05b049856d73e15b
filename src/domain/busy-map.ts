const SETS_BETWEEN_COPIES = 1000;

/**
 * A map of things that come and go by the thousand each second. Once a `Map` has grown old, V8 builds its new tables
 * among the old objects too, and the discarded ones go on pointing at what they held. Every request would then outlive
 * the cheap garbage collections. So this one moves to a young copy now and then: set nothing while iterating over it.
 */
export class BusyMap<Key, Value> {
  private map = new Map<Key, Value>();
  private sets = 0;

  get size(): number {
    return this.map.size;
  }

  has(key: Key): boolean {
    return this.map.has(key);
  }

  get(key: Key): Value | undefined {
    return this.map.get(key);
  }

  set(key: Key, value: Value): void {
    if (++this.sets > SETS_BETWEEN_COPIES + this.map.size) {
      this.map = new Map(this.map);
      this.sets = 0;
    }
    this.map.set(key, value);
  }

  delete(key: Key): boolean {
    return this.map.delete(key);
  }

  keys(): IterableIterator<Key> {
    return this.map.keys();
  }

  values(): IterableIterator<Value> {
    return this.map.values();
  }

  entries(): IterableIterator<[Key, Value]> {
    return this.map.entries();
  }
}
