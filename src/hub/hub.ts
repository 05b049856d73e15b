import type { Approvals } from "../oversight/approvals.ts";
import type { CallCounters } from "../oversight/call-counters.ts";
import type { CallLog } from "../oversight/call-log/call-log.ts";
import type { EventFeed } from "../oversight/event-feed.ts";
import type { Agents } from "./agents.ts";
import type { Bindings } from "./bindings.ts";
import type { CallPath } from "./call-path.ts";
import type { Keys } from "./keys.ts";
import type { ListChanges } from "./list-changes.ts";
import type { Offers } from "./offers.ts";
import type { PromptsAndResources } from "./prompts-and-resources.ts";
import type { Registry } from "./registry.ts";
import type { Peers } from "./replicas/peers.ts";
import type { RequestStates } from "./request-states.ts";
import type { ResourceLists } from "./resource-lists.ts";
import type { Secrets } from "./secrets.ts";
import type { Servers } from "./servers.ts";
import type { ToolChanges } from "./tool-changes.ts";
import type { Writes } from "./writes.ts";

/** The parts of the hub, as the interfaces see them. */
export interface Hub {
  readonly servers: Servers;
  readonly agents: Agents;
  readonly keys: Keys;
  readonly bindings: Bindings;
  readonly registry: Registry;
  readonly offers: Offers;
  readonly calls: CallPath;
  readonly promptsAndResources: PromptsAndResources;
  readonly resourceLists: ResourceLists;
  readonly listChanges: ListChanges;
  readonly requestStates: RequestStates;
  readonly approvals: Approvals;
  readonly toolChanges: ToolChanges;
  readonly callLog: CallLog;
  readonly callCounters: CallCounters;
  readonly secrets: Secrets;
  readonly events: EventFeed;
  readonly writes: Writes;
  readonly peers: Peers | undefined;
}
