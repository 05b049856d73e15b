import type { Logger } from "../domain/logger.ts";
import { Queue } from "../domain/queue.ts";

/** How a replica's changes keep in step with those of the others. */
export interface Coordination {
  /** Runs a change when it is this replica's turn, and its memory is up to date. */
  takeTurn<Result>(task: () => Promise<Result>): Promise<Result>;
  /** Resolves when the others have this replica's changes, so that a client's next request may go to any. */
  spread(): Promise<void>;
}

const ALONE: Coordination = { takeTurn: (task) => task(), spread: async () => {} };

/**
 * Puts changes to what the hub stores in one order, so that each checks, saves and applies with no other in between.
 * A task here waits for the database and for nothing else, least of all for a server.
 */
export class Writes {
  coordination = ALONE;
  private readonly queue = new Queue();
  private readonly reloaders: (() => Promise<void>)[] = [];

  constructor(private readonly logger: Logger) {}

  async run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = await this.queue.run(() => this.coordination.takeTurn(task));
    await this.coordination.spread();
    return result;
  }

  /** A change that nobody waits for, and that must not stop calls if it cannot be saved. */
  runInBackground(what: string, task: () => Promise<unknown>): void {
    this.inBackground(what, () => this.coordination.takeTurn(task));
  }

  /** The same for what other replicas need not hear of. */
  inBackground(what: string, task: () => Promise<unknown>): void {
    this.queue.run(task).catch((error) => this.logger.warn({ err: error }, `Could not store ${what}.`));
  }

  /** `reload` reads its rows into memory again. It runs, in the order given, when they were changed behind its back. */
  onOutdated(reload: () => Promise<void>): void {
    this.reloaders.push(reload);
  }

  /** Call it from inside a task. */
  async reload(): Promise<void> {
    for (const reload of this.reloaders) await reload();
  }

  async settled(): Promise<void> {
    await this.queue.settled();
    await this.coordination.spread();
  }
}
