/** Runs tasks one at a time, in the order given. A task that fails does not stop the next. */
export class Queue {
  private tail: Promise<unknown> = Promise.resolve();

  run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.tail.then(task);
    this.tail = result.catch(() => {});
    return result;
  }

  /** Resolves when every task given so far has ended. */
  async settled(): Promise<void> {
    await this.tail;
  }
}
