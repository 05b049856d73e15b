import { createHash } from "node:crypto";
import { Fault, notFound } from "../domain/errors.ts";
import type { PageQuery } from "../domain/paging.ts";
import type { AcceptRequest, HeldTools, PendingTools, ToolChange, ToolChangePage } from "../domain/tool-change.ts";
import type { EventFeed } from "../oversight/event-feed.ts";
import { diffsOf, isSameJson } from "../oversight/tool-diff.ts";
import type { Catalog } from "../protocol/catalog.ts";
import { byName } from "../protocol/named-definitions.ts";
import type { ToolRows } from "../store/tool-rows.ts";
import type { AcceptedTools } from "./accepted-tools.ts";
import type { Registry } from "./registry.ts";
import type { Entry, ServerTable } from "./server-table.ts";
import type { Writes } from "./writes.ts";

/** Records how tools change, and lets a person review and accept those that are held. */
export class ToolChanges {
  constructor(
    private readonly registry: Registry,
    private readonly accepted: AcceptedTools,
    private readonly rows: ToolRows,
    private readonly writes: Writes,
    private readonly events: EventFeed,
  ) {}

  held(): HeldTools[] {
    return this.registry.tables.flatMap(({ source: { serverId }, heldTools }) =>
      serverId && heldTools.length > 0 ? { serverId, tools: heldTools.map(({ rawName }) => rawName) } : [],
    );
  }

  async pending(serverId: string): Promise<PendingTools> {
    const { heldTools, accepted } = this.tableOf(serverId);
    const changes = heldTools.map(({ rawName, definition }) => ({
      tool: rawName,
      before: accepted?.get(rawName),
      after: definition,
    }));
    return { digest: digestOf(heldTools), tools: await diffsOf(changes) };
  }

  /** Gives the names of those accepted. */
  accept(serverId: string, { digest, tools }: AcceptRequest): Promise<string[]> {
    return this.writes.run(async () => {
      const { heldTools } = this.tableOf(serverId);
      if (digest !== undefined && digest !== digestOf(heldTools)) {
        throw new Fault(409, "digest: the held tools have changed since they were reviewed. Review them again.");
      }
      const held = new Map(heldTools.map(({ rawName, definition }) => [rawName, definition]));
      const strangers = tools?.filter((tool) => !held.has(tool)) ?? [];
      if (strangers.length > 0)
        throw new Fault(400, `tools: not held for review: ${strangers.join(", ")}. Use the server's own names.`);

      const names = new Set(tools ?? held.keys());
      if (names.size > 0) await this.accepted.add(serverId, new Map([...held].filter(([name]) => names.has(name))));
      this.events.publish({ type: "tools", serverId });
      return [...names];
    });
  }

  async history(serverId: string, query: PageQuery): Promise<ToolChangePage> {
    this.tableOf(serverId);
    await this.writes.settled();
    const stored = await this.rows.changes(serverId, query);
    const changes: ToolChange[] = [];
    for (const change of stored.changes) changes.push({ ...change, tools: await diffsOf(change.tools) });
    return { changes, nextCursor: stored.nextCursor };
  }

  /** Call it inside the change that stores `after` in place of `before`, so that one replica alone records it. */
  async record(serverId: string, before: Catalog, after: Catalog): Promise<void> {
    const [old, next] = [byName("tools", before.lists.tools), byName("tools", after.lists.tools)];
    const changes = [...new Set([...old.keys()].sort().concat([...next.keys()].sort()))]
      .map((tool) => ({ tool, before: old.get(tool), after: next.get(tool) }))
      .filter((change) => !isSameJson(change.before, change.after));
    if (changes.length === 0) return;
    await this.rows.addChange(serverId, digestOf([...next.values()].map((definition) => ({ definition }))), changes);
    this.events.publish({ type: "tools", serverId });
  }

  private tableOf(serverId: string): ServerTable {
    const table = this.registry.table(serverId);
    if (!table) throw notFound("server", serverId);
    return table;
  }
}

function digestOf(tools: Pick<Entry, "definition">[]): string {
  const hash = createHash("sha256");
  for (const { definition } of tools) hash.update(definition);
  return hash.digest("base64url");
}
