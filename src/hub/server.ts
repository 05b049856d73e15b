import { isDeepStrictEqual } from "node:util";
import { toolPrefixOf } from "../domain/names.ts";
import type { ServerLogEntry, ServerSettings, ServerView } from "../domain/server.ts";
import { maskedSettings } from "../domain/server-secrets.ts";
import type { Approvals } from "../oversight/approvals.ts";
import type { Call, Caller } from "../protocol/call.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { encode, type Fields, type RawJson, writeArray, writeObject } from "../protocol/raw-json.ts";
import type { ServerRecord, StoredServer } from "../store/server-rows.ts";
import { withPermissionsFrom } from "../upstream/acp/permission.ts";
import { ConnectionError } from "../upstream/connection-error.ts";
import type { ServerContext } from "../upstream/server-context.ts";
import { Supervisor } from "../upstream/supervisor.ts";
import type { Registry } from "./registry.ts";
import type { Home } from "./replicas/home.ts";
import { type CatalogParts, ServerCatalog } from "./server-catalog.ts";
import type { Source, Watch } from "./source.ts";

export interface ServerParts extends CatalogParts {
  registry: Registry;
  approvals: Approvals;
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
  readonly catalog: ServerCatalog;
  record: ServerRecord;
  private adminsWaiting = 0;
  private isRemoved = false;

  constructor(
    { record, listing, lastConnectedTime }: StoredServer,
    context: ServerContext,
    private readonly parts: ServerParts,
  ) {
    this.record = record;
    this.serverId = record.id;
    this.kind = record.managedBy ?? "mcp";
    this.catalog = new ServerCatalog(record.id, parts);
    this.catalog.adopt(listing);
    this.catalog.changed.on(() => this.install());
    this.supervisor = new Supervisor(this.settings, { catalog: listing?.catalog, lastConnectedTime }, context);
    this.supervisor.catalogChanged.on((listed) => {
      this.catalog.own = listed;
      // The lists of a server that runs on the home are the home's, which may have changed with its state.
      if (!this.runsElsewhere || !this.catalog.offered || this.adminsWaiting > 0) this.publishOwnCatalog();
    });
    this.supervisor.healthChanged.on(() => this.saveHealth());
    parts.registry.install(this, this.settings, this.catalog.offered);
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
    return this.supervisor.lanes.send(call, caller);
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

  publishOwnCatalog(): void {
    // The count of its tools is stored with its health.
    if (this.catalog.publishOwn()) this.saveHealth();
  }

  /** Agents see the saved settings from here on. The connection is the supervisor's affair. */
  takeRecord(record: ServerRecord): void {
    this.record = record;
    this.install();
  }

  /** Takes what another replica, a file or a backup has stored. Resolves when the connection has followed. */
  async adopt({ record, listing }: StoredServer): Promise<void> {
    this.catalog.adopt(listing);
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
    this.catalog.close();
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
    const lastSeenAt = encode(this.catalog.seenTime);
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

  private install(): void {
    this.parts.registry.install(this, this.settings, this.catalog.offered);
    this.parts.onChange(this);
  }

  private saveHealth(): void {
    const { serverId, supervisor, parts } = this;
    parts.writes.inBackground(`the status of server ${serverId}`, async () => {
      if (!this.isRemoved) await parts.rows.saveHealth(serverId, supervisor.health, this.toolCount);
    });
    parts.onChange(this);
  }
}
