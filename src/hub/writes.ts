import type { Logger } from "../domain/logger.ts";
import { Queue } from "../domain/queue.ts";

/**
 * Puts changes to what the hub stores in one order, so that each checks, saves and applies with no other in between.
 * A task here waits for the database and for nothing else, least of all for a server.
 */
export class Writes {
  private readonly queue = new Queue();
  private readonly reloaders: (() => Promise<void>)[] = [];

  constructor(private readonly logger: Logger) {}

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.queue.run(task);
  }

  /** For what nobody waits for, and what must not stop calls if it cannot be saved. */
  inBackground(what: string, task: () => Promise<unknown>): void {
    this.queue.run(task).catch((error) => this.logger.warn({ err: error }, `Could not store ${what}.`));
  }

  /** `reload` reads its rows into memory again. It runs, in the order given, when they were changed behind its back. */
  onOutdated(reload: () => Promise<void>): void {
    this.reloaders.push(reload);
  }

  settled(): Promise<void> {
    return this.queue.settled();
  }
}
