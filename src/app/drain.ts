import { setTimeout as sleep } from "node:timers/promises";
import type { FrontDoor } from "../api/front-door.ts";
import { within } from "../domain/within.ts";
import type { Hub } from "../hub/hub.ts";
import type { Peers } from "../hub/replicas/peers.ts";

const DRAIN_MS = 10_000;
/** Time for a load balancer to see that the replica is not ready, and to use up the connections that it keeps. */
const NOTICE_MS = 2000;
/** Time for the last connections that were taken to bring their requests. Until then they look idle. */
const LAST_REQUESTS_MS = 1000;

/** A hub that runs alone refuses new calls, and keeps listening: a call in flight may need its client's answer. */
export async function drainAlone(door: FrontDoor, { calls }: Hub): Promise<void> {
  door.beginDraining();
  await within(DRAIN_MS, calls.drain());
}

/** A replica refuses nothing that reaches it. It stops listening instead, which a balancer can safely try elsewhere. */
export async function drainReplica(
  door: FrontDoor,
  { calls }: Hub,
  peers: Peers,
  endStreams: () => void,
): Promise<void> {
  door.beginDraining();
  void peers.replica.membership.beginLeaving();
  await sleep(NOTICE_MS);
  await door.stopListening();
  endStreams();
  const finish = async (): Promise<void> => {
    await sleep(LAST_REQUESTS_MS);
    await door.emptied();
    await calls.limits.quiet();
    await peers.incoming.quiet();
  };
  await within(DRAIN_MS, finish());
  void calls.drain();
}
