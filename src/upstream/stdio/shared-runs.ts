import { Queue } from "../../domain/queue.ts";

/** Runs a costly task once for all who ask while it is not yet under way, so that a hundred of them cost two runs. */
export class SharedRuns<Result> {
  private readonly queue = new Queue();
  private upcoming: Promise<Result> | undefined;

  constructor(private readonly task: () => Promise<Result>) {}

  /** The result of a run that starts after this call. */
  next(): Promise<Result> {
    this.upcoming ??= this.queue.run(() => {
      this.upcoming = undefined;
      return this.task();
    });
    return this.upcoming;
  }
}
