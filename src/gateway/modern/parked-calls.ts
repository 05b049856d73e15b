import { randomUUID } from "node:crypto";
import type { Peers } from "../../hub/replicas/peers.ts";
import { REQUEST_STATE_LIFETIME_MS, type RequestStates } from "../../hub/request-states.ts";
import type { Call, Caller } from "../../protocol/call.ts";
import { fieldsOf } from "../../protocol/json-reader.ts";
import { decodeString, type Fields } from "../../protocol/raw-json.ts";
import { invalidParams, RpcError } from "../../protocol/rpc-error.ts";
import type { ModernCall, Round } from "./modern-call.ts";

/** Tells the hub's own handles from the sealed states of servers. It is in no base64 alphabet. */
const MARK = "~";
const HOLDER = "hub";
const SERVICE = "parked call";

/** Where a handle says that its call waits. */
interface Place {
  id: string;
  replicaId: string;
  isHere: boolean;
}

/** Calls that wait for a modern client to come back with its answers. Each handle works once, on any replica. */
export class ParkedCalls {
  private readonly byId = new Map<string, { call: ModernCall; expiry: NodeJS.Timeout }>();
  private readonly replicaId: string;

  constructor(
    private readonly states: RequestStates,
    private readonly peers: Peers | undefined,
  ) {
    this.replicaId = peers?.replica.id ?? "";
    peers?.incoming.services.set(SERVICE, (id) => (request, caller) => this.resumeForPeer(id, request, caller));
  }

  park(call: ModernCall, request: Call): string {
    const id = randomUUID();
    const expiry = setTimeout(() => this.remove(id)?.cancelled.fire(), REQUEST_STATE_LIFETIME_MS);
    this.byId.set(id, { call, expiry });
    return MARK + this.states.seal(HOLDER, request, call.agentId, `${id} ${this.replicaId}`);
  }

  /** Undefined if the request holds none of the hub's handles. */
  placeOf(request: Call, agentId: string): Place | undefined {
    const handle = decodeString(request.params.get("requestState"));
    if (!handle?.startsWith(MARK)) return undefined;
    const [id = "", replicaId = ""] = this.states.open(HOLDER, request, agentId, handle.slice(MARK.length)).split(" ");
    return { id, replicaId, isHere: replicaId === this.replicaId };
  }

  resume(id: string, request: Call, round: Round): void {
    const call = this.remove(id);
    if (!call) throw usedUp();
    call.resume(round, fieldsOf(request.params.get("inputResponses")));
  }

  /** Carries a round to the replica that holds its call, and gives what the round ends with. */
  async resumeElsewhere({ id, replicaId }: Place, request: Call, caller: Caller): Promise<Fields> {
    if (!this.peers) throw usedUp();
    const { replica, outgoing } = this.peers;
    // The holder may be newer than what this replica knows of the others.
    if (!replica.isAlive(replicaId)) await replica.membership.poll().catch(() => {});
    if (!replica.isAlive(replicaId)) throw usedUp();
    return outgoing.send(() => replicaId, { service: SERVICE, id }, request, caller);
  }

  end(ofKey: (keyId: string) => boolean): void {
    for (const [id, { call }] of this.byId) if (ofKey(call.keyId)) this.remove(id)?.cancelled.fire();
  }

  private resumeForPeer(id: string, request: Call, { onProgress, onLog, cancelled }: Caller): Promise<Fields> {
    return new Promise((resolve, reject) =>
      this.resume(id, request, {
        onProgress,
        onLog,
        endings: [cancelled],
        respond: (outcome) => (outcome instanceof RpcError ? reject(outcome) : resolve(outcome)),
        park: (call) => this.park(call, request),
      }),
    );
  }

  private remove(id: string): ModernCall | undefined {
    const parked = this.byId.get(id);
    this.byId.delete(id);
    clearTimeout(parked?.expiry);
    return parked?.call;
  }
}

function usedUp(): RpcError {
  return invalidParams("The requestState has been used, or its call has ended. Start the call again.");
}
