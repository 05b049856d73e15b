import { Emitter } from "../domain/emitter.ts";
import { Fault } from "../domain/errors.ts";
import type { Logger } from "../domain/logger.ts";
import { Queue } from "../domain/queue.ts";

const RETRY_MS = 1000;

type Reload = () => Promise<void>;

/** How a replica's changes keep in step with those of the others. */
export interface Coordination {
  /** Another replica has changed something. */
  readonly fellBehind: Emitter;
  catchUp(reload: Reload): Promise<void>;
  /** Runs a change when it is this replica's turn, and its memory is up to date. */
  takeTurn<Result>(task: () => Promise<Result>, reload: Reload): Promise<Result>;
  /** Resolves when the others have this replica's changes, so that a client's next request may go to any. */
  spread(): Promise<void>;
}

function alone(): Coordination {
  return { fellBehind: new Emitter(), catchUp: async () => {}, takeTurn: (task) => task(), spread: async () => {} };
}

/**
 * Puts changes to what the hub stores in one order, so that each checks, saves and applies with no other in between.
 * A task here waits for the database and for nothing else, least of all for a server.
 */
export class Writes {
  private readonly queue = new Queue();
  private readonly reloaders: Reload[] = [];
  /** Background tasks that the database was not there for, by what they store. */
  private readonly owed = new Map<string, () => Promise<unknown>>();
  private retry: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly logger: Logger,
    private readonly coordination = alone(),
  ) {
    coordination.fellBehind.on(() =>
      this.inBackground("the changes of other replicas in memory", () => coordination.catchUp(this.reload)),
    );
  }

  async run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = await this.queue.run(() => this.coordination.takeTurn(task, this.reload));
    await this.coordination.spread();
    return result;
  }

  /**
   * A change that nobody waits for. While the database fails, the last task of each `what` is tried again and again,
   * so it has to store things as they stand when it runs.
   */
  runInBackground(what: string, task: () => Promise<unknown>): void {
    this.inBackground(what, () => this.coordination.takeTurn(task, this.reload));
  }

  /** The same for what other replicas need not hear of. */
  inBackground(what: string, task: () => Promise<unknown>): void {
    this.owed.set(what, task);
    void this.attempt(what, (error) => this.logger.warn({ err: error }, `Could not store ${what}.`));
  }

  /** `reload` reads its rows into memory again. It runs, in the order given, when they were changed behind its back. */
  onOutdated(reload: Reload): void {
    this.reloaders.push(reload);
  }

  /** Call it from inside a task. */
  readonly reload = async (): Promise<void> => {
    for (const reload of this.reloaders) await reload();
  };

  async settled(): Promise<void> {
    await this.queue.settled();
    await this.coordination.spread();
  }

  close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.retry);
    return this.queue.settled();
  }

  /** Says whether the database was there. */
  private attempt(what: string, onFailure?: (error: unknown) => void): Promise<boolean> {
    return this.queue.run(async () => {
      const task = this.owed.get(what);
      this.owed.delete(what);
      try {
        await task?.();
      } catch (error) {
        onFailure?.(error);
        if (!task || !(error instanceof Fault) || error.status !== 503) return true;
        if (!this.owed.has(what)) this.owed.set(what, task);
        if (!this.isClosed) this.retry ??= setTimeout(() => void this.payOwed(), RETRY_MS);
        return false;
      }
      return true;
    });
  }

  private async payOwed(): Promise<void> {
    this.retry = undefined;
    for (const what of [...this.owed.keys()]) if (this.isClosed || !(await this.attempt(what))) return;
  }
}
