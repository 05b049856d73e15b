import type { Hub } from "../hub/hub.ts";
import { type ListTopic, listChangedMethod } from "../protocol/catalog.ts";
import type { Fields } from "../protocol/raw-json.ts";
import type { Lanes } from "../upstream/lanes.ts";
import { within } from "../upstream/within.ts";

export const MAX_SUBSCRIPTIONS = 1000;
/** A server that is slow to start is taken to agree. */
const AGREEMENT_MS = 2000;

export type Announce = (method: string, params: Fields) => void;

interface Following {
  lanes: Lanes;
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
      const lanes = this.wanted.has(uri) ? this.lanesOf(uri) : undefined;
      if (lanes === this.followed.get(uri)?.lanes) continue;
      this.followed.get(uri)?.end();
      if (lanes) this.followed.set(uri, this.watch(lanes, uri));
      else this.followed.delete(uri);
    }
  }

  private watch(lanes: Lanes, uri: string): Following {
    const { agreed, end } = lanes.watch(this.agentId, uri, (params) => {
      // A binding that is taken away holds at once, before the next routing.
      if (this.lanesOf(uri) === lanes) this.announce("notifications/resources/updated", withoutMeta(params));
    });
    return { lanes, end, isAgreed: agreed.then(() => true).catch(() => false) };
  }

  private lanesOf(uri: string): Lanes | undefined {
    try {
      return this.hub.promptsAndResources.lanesOf(this.agentId, uri);
    } catch {
      return undefined;
    }
  }
}

/** An update's `_meta` names the hub's own subscription to the server. */
function withoutMeta(params: Fields): Fields {
  return new Map([...params].filter(([key]) => key !== "_meta"));
}
