import { isDeepStrictEqual } from "node:util";
import { toolPrefixOf } from "../domain/names.ts";
import type { ServerLogEntry, ServerSettings, ServerView } from "../domain/server.ts";
import { maskedSettings } from "../domain/server-secrets.ts";
import type { Approvals } from "../oversight/approvals.ts";
import type { Call, Caller } from "../protocol/call.ts";
import type { Catalog } from "../protocol/catalog.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { encode, type Fields, type RawJson, writeArray, writeObject } from "../protocol/raw-json.ts";
import { now } from "../store/database.ts";
import type { ServerRecord, ServerRows, StoredServer } from "../store/server-rows.ts";
import { withPermissionsFrom } from "../upstream/acp/permission.ts";
import { ConnectionError } from "../upstream/connection-error.ts";
import type { ServerContext } from "../upstream/server-context.ts";
import { Supervisor } from "../upstream/supervisor.ts";
import type { Registry } from "./registry.ts";
import type { Home } from "./replicas/home.ts";
import type { Source, Watch } from "./source.ts";
import type { ToolChanges } from "./tool-changes.ts";
import type { Writes } from "./writes.ts";

export interface ServerParts {
  rows: ServerRows;
  registry: Registry;
  writes: Writes;
  approvals: Approvals;
  toolChanges: ToolChanges;
  /** Undefined in a hub that runs alone. */
  home: Home | undefined;
  /** The server's settings, status or lists have changed. */
  onChange(server: Server): void;
  /** An agent is calling through a connection of its own. */
  onOwnConnectionUsed(serverId: string, agentId: string): void;
}

/** One server in the hub: it carries what its supervisor reports into the registry and the store. */
export class Server implements Source {
  readonly serverId: string;
  readonly kind: Source["kind"];
  readonly supervisor: Supervisor;
  record: ServerRecord;
  /** Of the stored catalog that this replica saw last. */
  stamp: string | undefined;
  private catalog: Catalog | undefined;
  private storedCatalog: Catalog | undefined;
  /** What this replica's own connection listed last. */
  private ownCatalog: Catalog | undefined;
  private adminsWaiting = 0;
  private seenTime: string | null;
  private isRemoved = false;

  constructor(
    stored: StoredServer,
    context: ServerContext,
    private readonly parts: ServerParts,
  ) {
    this.record = stored.record;
    this.serverId = stored.record.id;
    this.kind = stored.record.managedBy ?? "mcp";
    this.catalog = stored.listing?.catalog;
    this.storedCatalog = this.catalog;
    this.seenTime = stored.listing?.seenTime ?? null;
    this.stamp = stored.listing?.stamp;
    this.supervisor = new Supervisor(this.settings, { ...stored, catalog: this.catalog }, context);
    this.supervisor.catalogChanged.on((catalog) => {
      this.ownCatalog = catalog;
      // The lists of a server that runs on the home are the home's, which may have changed with its state.
      if (!this.runsElsewhere || !this.catalog || this.adminsWaiting > 0) this.publishOwnCatalog();
    });
    this.supervisor.healthChanged.on(() => this.saveHealth());
    parts.registry.install(this, this.settings, this.catalog);
  }

  get settings(): ServerSettings {
    return this.record.settings;
  }

  get isOnline(): boolean {
    return this.supervisor.isHealthy;
  }

  get runsElsewhere(): boolean {
    return this.parts.home?.runsElsewhere(this.settings) ?? false;
  }

  send(call: Call, origin: Caller): Promise<Fields> {
    const caller = this.kind === "acp" ? this.withApprovals(origin) : origin;
    const { home } = this.parts;
    return home && this.runsElsewhere ? home.send(this.serverId, call, caller) : this.sendHere(call, caller);
  }

  sendHere(call: Call, caller: Caller): Promise<Fields> {
    if (this.settings.isolation === "per-agent") this.parts.onOwnConnectionUsed(this.serverId, caller.agentId);
    return this.supervisor.send(call, caller);
  }

  readonly watch: Watch = (agentId, uri, listener) =>
    this.parts.home?.follow(this, { kind: "updates", agentId, uri }, listener) ??
    this.supervisor.lanes.watch(agentId, uri, listener);

  async recentLog(): Promise<ServerLogEntry[]> {
    const { home } = this.parts;
    return home && this.runsElsewhere ? home.recentLog(this.serverId) : this.supervisor.log.recent();
  }

  /** Runs an admin's reconnection. What it lists counts on any replica, so that the admin's answer can show it. */
  async reconnecting(reconnect: () => Promise<void>): Promise<void> {
    this.adminsWaiting++;
    await reconnect().finally(() => this.adminsWaiting--);
  }

  /** Offers agents what this replica's own connection has listed, and stores it. */
  publishOwnCatalog(): void {
    const catalog = this.ownCatalog;
    if (!catalog) return;
    const seenTime = now();
    this.seenTime = seenTime;
    if (this.installCatalog(catalog)) {
      this.parts.writes.runInBackground(`the tools of server ${this.serverId}`, () => this.store(catalog, seenTime));
      this.saveHealth();
    } else {
      this.save("when its tools were seen", () => this.parts.rows.saveSeenTime(this.serverId, seenTime));
    }
  }

  /** Agents see the saved settings from here on. The connection is the supervisor's affair. */
  takeRecord(record: ServerRecord): void {
    this.record = record;
    this.parts.registry.install(this, this.settings, this.catalog);
    this.parts.onChange(this);
  }

  /** Takes what another replica, a file or a backup has stored. Resolves when the connection has followed. */
  async adopt({ record, listing }: StoredServer): Promise<void> {
    if (listing) {
      this.stamp = listing.stamp;
      this.seenTime = listing.seenTime;
      this.storedCatalog = listing.catalog;
      this.installCatalog(listing.catalog);
    }
    if (isDeepStrictEqual(record, this.record)) return;
    this.takeRecord(record);
    const { supervisor } = this;
    if (!supervisor.needsSwap(this.settings)) return supervisor.configure(this.settings);
    const saved = (): ServerSettings => this.settings;
    // The settings are saved whether they work or not, so the old connection goes in either case.
    await supervisor
      .swap(saved, async () => saved())
      .catch(async (error) => {
        if (error instanceof ConnectionError && !this.isRemoved) await supervisor.configure(this.settings);
      });
  }

  remove(): Promise<void> {
    this.isRemoved = true;
    this.parts.registry.remove(this.serverId);
    this.parts.onChange(this);
    return this.supervisor.close();
  }

  view(): ServerView {
    const { settings, id, ...origin } = this.record;
    const { args, env, headers, ...plain } = maskedSettings(settings);
    const texts = {
      argsJson: JSON.stringify(args),
      envJson: JSON.stringify(env),
      headersJson: JSON.stringify(headers),
    };
    return {
      id,
      ...plain,
      ...texts,
      toolPrefix: toolPrefixOf(settings),
      ...this.supervisor.health,
      toolCount: this.toolCount,
      ...origin,
    };
  }

  /** The cached tools under the server's own names, filtered out or not. */
  cachedTools(): RawJson {
    const entries = this.parts.registry.table(this.serverId)?.entries.tools.values() ?? [];
    const lastSeenAt = encode(this.seenTime);
    return writeArray(
      [...entries].map(({ definition }) => writeObject(fieldsOf(definition).set("lastSeenAt", lastSeenAt))),
    );
  }

  private withApprovals(caller: Caller): Caller {
    return withPermissionsFrom(caller, async (request) => {
      const { state } = await this.parts.approvals.ask(caller, { ...request, serverId: this.serverId });
      return state === "approved";
    });
  }

  private get toolCount(): number {
    return this.parts.registry.table(this.serverId)?.entries.tools.size ?? 0;
  }

  private async store(catalog: Catalog, seenTime: string): Promise<void> {
    const { storedCatalog } = this;
    if (this.isRemoved) return;
    // Catching up with other replicas, just before this, may have brought an older one, or this very one.
    if (catalog === this.ownCatalog) this.installCatalog(catalog);
    if (isDeepStrictEqual(catalog, storedCatalog)) return;
    if (storedCatalog) await this.parts.toolChanges.record(this.serverId, storedCatalog, catalog);
    this.stamp = await this.parts.rows.saveCatalog(this.serverId, catalog, seenTime);
    this.storedCatalog = catalog;
  }

  /** Says whether it differs from the one before. */
  private installCatalog(catalog: Catalog): boolean {
    if (this.isRemoved || isDeepStrictEqual(catalog, this.catalog)) return false;
    this.catalog = catalog;
    this.parts.registry.install(this, this.settings, catalog);
    this.parts.onChange(this);
    return true;
  }

  private saveHealth(): void {
    this.save("its status", () => this.parts.rows.saveHealth(this.serverId, this.supervisor.health, this.toolCount));
    this.parts.onChange(this);
  }

  private save(what: string, write: () => Promise<void>): void {
    this.parts.writes.inBackground(`${what} for server ${this.serverId}`, async () => this.isRemoved || write());
  }
}
