import type { Call, Caller } from "../protocol/call.ts";
import type { Introduction } from "../protocol/catalog.ts";
import type { Fields } from "../protocol/raw-json.ts";
import type { Channel } from "./channel.ts";
import { NotDelivered } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";

/** How the hub speaks to a server of one era, once the handshake is done. */
export interface Dialect {
  readonly introduction: Introduction;
  /** The cheapest request that this era has. */
  readonly pingMethod: string;
  /** `caller` is left out for the hub's own requests. */
  send(call: Call, timeoutMs: number, caller?: Caller): Promise<Fields>;
  /** Asks to hear of list changes, where that takes asking. `onGap` is called when some may have been missed. */
  followLists?(onGap: () => void): Promise<void>;
  /** Asks to hear of one resource's updates, and gives the function that ends that. */
  followResource(uri: string, timeoutMs: number): Promise<() => Promise<void>>;
  /** The caller's roots have changed. */
  rootsChanged?(): void;
}

/** Gives up a channel whose server has turned a request away for its revision, so that it is greeted anew. */
export function revisionChanged(channel: Channel): NotDelivered {
  const error = new NotDelivered(diagnoses.revisionChanged());
  channel.broken(error);
  return error;
}
