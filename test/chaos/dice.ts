import { createHash } from "node:crypto";

/** Seeded choices. Each actor has dice of its own, so its choices do not depend on the timing of the others. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: string) {}

  below(limit: number) {
    return (
      createHash("sha256")
        .update(`${this.seed} ${this.throws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.below(items.length)]!;
  }
}
