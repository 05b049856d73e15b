import { within } from "../domain/within.ts";
import type { Hub } from "../hub/hub.ts";
import type { Watch } from "../hub/source.ts";
import { type ListTopic, listChangedMethod } from "../protocol/catalog.ts";
import type { Fields } from "../protocol/raw-json.ts";

export const MAX_SUBSCRIPTIONS = 1000;
/** A server that is slow to start is taken to agree. */
const AGREEMENT_MS = 2000;

export type Announce = (method: string, params: Fields) => void;

interface Following {
  watch: Watch;
  isAgreed: Promise<boolean>;
  end(): void;
}

/** What one open stream has asked to hear: changes to the agent's lists, and updates of some resources. */
export class Listener {
  private wanted = new Set<string>();
  private readonly followed = new Map<string, Following>();
  private readonly endWatches: (() => void)[];
  private isClosed = false;

  constructor(
    private readonly hub: Hub,
    private readonly agentId: string,
    topics: readonly ListTopic[],
    private readonly announce: Announce,
  ) {
    const onChange = (changed: readonly ListTopic[]): void => {
      this.route();
      for (const topic of changed) if (topics.includes(topic)) announce(listChangedMethod(topic), new Map());
    };
    this.endWatches = [
      hub.listChanges.watch(agentId, onChange),
      hub.promptsAndResources.watchOwnLists(agentId, () => onChange(["resources"])),
    ];
  }

  /** Follows just these resources from now on, each whenever one of the agent's servers has it. */
  follow(uris: readonly string[]): void {
    this.wanted = new Set(this.isClosed ? [] : uris);
    this.route();
  }

  /** The resources that a server has agreed to report on. */
  async agreed(): Promise<string[]> {
    const followed = [...this.followed];
    const verdicts = await Promise.all(followed.map(([, { isAgreed }]) => within(AGREEMENT_MS, isAgreed)));
    return followed.filter((_, index) => verdicts[index] !== false).map(([uri]) => uri);
  }

  close(): void {
    this.isClosed = true;
    for (const end of this.endWatches) end();
    this.follow([]);
  }

  private route(): void {
    for (const uri of new Set([...this.wanted, ...this.followed.keys()])) {
      const watch = this.wanted.has(uri) ? this.watchOf(uri) : undefined;
      if (watch === this.followed.get(uri)?.watch) continue;
      this.followed.get(uri)?.end();
      if (watch) this.followed.set(uri, this.begin(watch, uri));
      else this.followed.delete(uri);
    }
  }

  private begin(watch: Watch, uri: string): Following {
    const { agreed, end } = watch(this.agentId, uri, (params) => {
      // A binding that is taken away holds at once, before the next routing.
      if (this.watchOf(uri) === watch) this.announce("notifications/resources/updated", withoutMeta(params));
    });
    return { watch, end, isAgreed: agreed.then(() => true).catch(() => false) };
  }

  private watchOf(uri: string): Watch | undefined {
    try {
      return this.hub.promptsAndResources.watchOf(this.agentId, uri);
    } catch {
      return undefined;
    }
  }
}

/** An update's `_meta` names the hub's own subscription to the server. */
function withoutMeta(params: Fields): Fields {
  return new Map([...params].filter(([key]) => key !== "_meta"));
}
