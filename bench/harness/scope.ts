import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Owns processes, sockets and folders, and releases them newest first. */
export class Scope {
  private readonly releases: (() => unknown)[] = [];
  private closing?: Promise<void>;

  /** After Ctrl-C, work that is still under way must not keep anything new. */
  defer(release: () => unknown): void {
    if (this.closing) {
      release();
      throw new Error("the benchmark is stopping");
    }
    this.releases.push(release);
  }

  /** A scope that can be closed early, and closes with this one at the latest. */
  child(): Scope {
    const child = new Scope();
    this.defer(() => child.close());
    return child;
  }

  async within<Result>(work: (scope: Scope) => Promise<Result>): Promise<Result> {
    const scope = this.child();
    try {
      return await work(scope);
    } finally {
      await scope.close();
    }
  }

  scratchFolder(): string {
    const folder = mkdtempSync(join(tmpdir(), "toolyard-bench-"));
    this.defer(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
  }

  /** Callers that overlap, as on Ctrl-C, all wait until the last release is done. */
  close(): Promise<void> {
    this.closing ??= this.releaseAll();
    return this.closing;
  }

  private async releaseAll(): Promise<void> {
    while (this.releases.length > 0) await this.releases.pop()?.();
  }
}
