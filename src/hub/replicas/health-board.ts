import type { ReplicaHealth } from "../../domain/server.ts";
import type { SystemView } from "../../domain/system.ts";
import type { Replica } from "../../store/postgres/replica.ts";
import type { Hub } from "../hub.ts";
import type { Server } from "../server.ts";

/** Shares how each server is doing on this replica, and reads how it is doing on the others. */
export class HealthBoard {
  constructor(
    private readonly replica: Replica,
    private readonly name: string,
  ) {}

  keepReporting({ servers, writes }: Hub): void {
    const report = async (): Promise<void> => {
      const health = servers.all.map(({ serverId, supervisor }) => [serverId, supervisor.health]);
      if (this.replica.line.isUp) await this.replica.report(this.name, Object.fromEntries(health));
    };
    const reportSoon = (): void => writes.inBackground("this replica's report", report);
    servers.changed.on(reportSoon);
    this.replica.line.restored.on(reportSoon);
    reportSoon();
  }

  async replicas(): Promise<SystemView["replicas"]> {
    const reports = await this.replica.reports();
    return reports.map(({ id, name }) => ({ id, name, isHome: id === this.replica.membership.state.home }));
  }

  /** Gives each server's health on every replica. Without the database, it knows of no replica. */
  async read(): Promise<(server: Server) => ReplicaHealth[]> {
    const reports = await this.replica.reports().catch(() => []);
    return ({ serverId, supervisor }) =>
      reports.flatMap(({ id, name, health }) => {
        const own = id === this.replica.id ? supervisor.health : health[serverId];
        return own ? { replicaId: id, replica: name, ...own } : [];
      });
  }
}
