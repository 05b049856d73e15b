import type { ApplyRequest, HubFile, PlannedChange } from "../../domain/hub-file.ts";
import type { Backups } from "../../store/backup.ts";
import type { Database } from "../../store/database.ts";
import type { Hub } from "../hub.ts";
import { applyFile } from "./apply-file.ts";
import { exportFile } from "./export-file.ts";
import { readInventory } from "./inventory.ts";

/** Thrown to roll back a dry run, which is the real thing in every other way. */
class Rehearsed extends Error {
  constructor(readonly changes: PlannedChange[]) {
    super();
  }
}

/** Moves a hub's data in and out as a whole. It writes to the database, and the hub's memory follows from there. */
export class HubData {
  constructor(
    private readonly hub: Hub,
    private readonly database: Database,
    readonly backups: Backups,
  ) {}

  export(): Promise<HubFile> {
    return this.hub.writes.run(async () => exportFile(await readInventory(this.database)).file);
  }

  /** Resolves when the servers' first attempts to connect have ended. */
  apply(request: ApplyRequest, { dryRun, prune }: { dryRun: boolean; prune: boolean }): Promise<PlannedChange[]> {
    const write = (): Promise<PlannedChange[]> =>
      this.database.atomically(async (transaction) => {
        const changes = await applyFile(transaction, request, prune, this.hub.bindings);
        if (dryRun) throw new Rehearsed(changes);
        return changes;
      });
    return this.rewrite(write).catch((error) => (error instanceof Rehearsed ? error.changes : Promise.reject(error)));
  }

  /** `receive` writes the backup to the path that it is given. */
  restore(receive: (path: string) => Promise<void>): Promise<void> {
    return this.backups.restore(receive, (copyIn) => this.rewrite(copyIn));
  }

  private async rewrite<Result>(write: () => Promise<Result>): Promise<Result> {
    const { writes, servers } = this.hub;
    const result = await writes.run(async () => {
      const written = await write();
      await writes.reload();
      await this.database.eraseLeftovers();
      return written;
    });
    await servers.settled();
    return result;
  }
}
