import type { ReplicaHealth } from "../../domain/server.ts";
import type { SystemView } from "../../domain/system.ts";
import type { Replica } from "../../store/postgres/replica.ts";
import type { Servers } from "../servers.ts";
import type { Writes } from "../writes.ts";

/** Shares how each server is doing on this replica, and reads how it is doing on the others. */
export class HealthBoard {
  private isReportDue = false;

  constructor(
    private readonly replica: Replica,
    private readonly name: string,
    private readonly servers: Servers,
    private readonly writes: Writes,
  ) {
    servers.changed.on(() => this.reportSoon());
    replica.line.restored.on(() => this.reportSoon());
  }

  async replicas(): Promise<SystemView["replicas"]> {
    const reports = await this.replica.reports();
    return reports.map(({ id, name }) => ({ id, name, isHome: id === this.replica.membership.state.home }));
  }

  /** Gives each server's health on every replica. Without the database, it knows of no replica. */
  async read(): Promise<(serverId: string) => ReplicaHealth[]> {
    const reports = await this.replica.reports().catch(() => []);
    return (serverId) =>
      reports.flatMap(({ id, name, health }) => {
        const own = id === this.replica.id ? this.servers.find(serverId)?.supervisor.health : health[serverId];
        return own ? { replicaId: id, replica: name, ...own } : [];
      });
  }

  private reportSoon(): void {
    if (this.isReportDue || !this.replica.line.isUp) return;
    this.isReportDue = true;
    this.writes.inBackground("this replica's report", () => {
      this.isReportDue = false;
      const health = this.servers.all.map(({ serverId, supervisor }) => [serverId, supervisor.health]);
      return this.replica.report(this.name, Object.fromEntries(health));
    });
  }
}
