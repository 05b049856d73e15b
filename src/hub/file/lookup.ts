/** Finds items by their keys, so that no entry of a long file is compared with every other. */
export class Lookup<Item> {
  private readonly byKey = new Map<string, Item[]>();

  constructor(
    private readonly keysOf: (item: Item) => string[],
    items: readonly Item[],
  ) {
    for (const item of items) this.add(item);
  }

  add(item: Item): void {
    for (const key of this.keysOf(item)) this.byKey.set(key, [...this.find([key]), item]);
  }

  /** An item comes once for each of the keys that it has. */
  find(keys: string[]): Item[] {
    return keys.flatMap((key) => this.byKey.get(key) ?? []);
  }
}
