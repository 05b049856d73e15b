import type { Hub } from "../hub/hub.ts";
import type { Following } from "../hub/prompts-and-resources.ts";
import { type ListTopic, listChangedMethod } from "../protocol/catalog.ts";
import type { Fields } from "../protocol/raw-json.ts";

export const MAX_SUBSCRIPTIONS = 1000;

export type Announce = (method: string, params: Fields) => void;

/** What one open stream has asked to hear: changes to the agent's lists, and updates of some resources. */
export class Listener {
  private readonly followed = new Map<string, Following>();
  private readonly endWatch: () => void;

  constructor(
    private readonly hub: Hub,
    private readonly agentId: string,
    topics: readonly ListTopic[],
    private readonly announce: Announce,
  ) {
    this.endWatch = hub.listChanges.watch(agentId, (topic) => {
      if (topics.includes(topic)) announce(listChangedMethod(topic), new Map());
    });
  }

  /** Follows just these resources from now on, and gives those that it can follow. */
  async follow(uris: readonly string[]): Promise<string[]> {
    const wanted = new Set(uris);
    for (const uri of this.followed.keys()) if (!wanted.has(uri)) this.drop(uri);
    await Promise.all([...wanted].map((uri) => this.add(uri).catch(() => this.drop(uri))));
    return [...this.followed.keys()];
  }

  close(): void {
    this.endWatch();
    for (const uri of this.followed.keys()) this.drop(uri);
  }

  private async add(uri: string): Promise<void> {
    if (this.followed.has(uri)) return;
    const onUpdate = (params: Fields): void => this.announce("notifications/resources/updated", withoutMeta(params));
    const following = this.hub.promptsAndResources.follow(this.agentId, uri, onUpdate);
    this.followed.set(uri, following);
    await following.agreed;
  }

  private drop(uri: string): void {
    this.followed.get(uri)?.end();
    this.followed.delete(uri);
  }
}

/** An update's `_meta` names the hub's own subscription to the server. */
function withoutMeta(params: Fields): Fields {
  return new Map([...params].filter(([key]) => key !== "_meta"));
}
