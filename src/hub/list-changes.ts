import { setImmediate as nextTurn } from "node:timers/promises";
import { LIST_TOPICS, type ListTopic, listsUnder } from "../protocol/catalog.ts";
import type { Agents } from "./agents.ts";
import type { Offers } from "./offers.ts";
import type { Registry } from "./registry.ts";

/** Called after anything that may have changed what the agent has, with the lists that did change. */
type Listener = (changed: ListTopic[]) => void;

interface Watch {
  listeners: Set<Listener>;
  /** What the agent's lists were when it last heard, by topic. */
  digests: string[];
}

/** Tells an agent when one of its own lists has changed, and at no other time. */
export class ListChanges {
  private readonly watches = new Map<string, Watch>();
  private readonly suspects = new Set<string>();
  private isChecking = false;

  constructor(
    private readonly agents: Agents,
    private readonly offers: Offers,
    registry: Registry,
  ) {
    agents.changed.on((agentId) => this.suspect([agentId]));
    registry.changed.on(() => this.suspect(this.watches.keys()));
  }

  /** Returns the function that ends the watch. */
  watch(agentId: string, listener: Listener): () => void {
    const watch = this.watches.get(agentId) ?? { listeners: new Set(), digests: this.digestsOf(agentId) };
    this.watches.set(agentId, watch);
    watch.listeners.add(listener);
    return () => {
      if (watch.listeners.delete(listener) && watch.listeners.size === 0) this.watches.delete(agentId);
    };
  }

  private suspect(agentIds: Iterable<string>): void {
    for (const agentId of agentIds) this.suspects.add(agentId);
    if (!this.isChecking) void this.checkSuspects();
  }

  /** One agent a turn, so that a change among a thousand agents holds up no call. */
  private async checkSuspects(): Promise<void> {
    this.isChecking = true;
    for (const agentId of this.suspects) {
      await nextTurn();
      this.suspects.delete(agentId);
      const watch = this.watches.get(agentId);
      if (!watch) continue;
      const before = watch.digests;
      watch.digests = this.digestsOf(agentId);
      const changed = LIST_TOPICS.filter((_, index) => watch.digests[index] !== before[index]);
      for (const listener of watch.listeners) listener(changed);
    }
    this.isChecking = false;
  }

  private digestsOf(agentId: string): string[] {
    const rules = this.agents.rulesOf(agentId);
    return LIST_TOPICS.map((topic) =>
      listsUnder(topic)
        .map((list) => this.offers.offer(rules, list).digest)
        .join(),
    );
  }
}
