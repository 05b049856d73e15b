import { randomUUID } from "node:crypto";
import { REQUEST_STATE_LIFETIME_MS, type RequestStates } from "../../hub/request-states.ts";
import type { Call } from "../../protocol/call.ts";
import { invalidParams } from "../../protocol/rpc-error.ts";
import type { ModernCall } from "./modern-call.ts";

/** Tells the hub's own handles from the sealed states of servers. It is in no base64 alphabet. */
const MARK = "~";
const HOLDER = "hub";

/** Calls that wait for a modern client to come back with its answers. Each handle works once. */
export class ParkedCalls {
  private readonly byId = new Map<string, { call: ModernCall; expiry: NodeJS.Timeout }>();

  constructor(private readonly states: RequestStates) {}

  park(call: ModernCall, request: Call): string {
    const id = randomUUID();
    const expiry = setTimeout(() => this.remove(id)?.cancelled.fire(), REQUEST_STATE_LIFETIME_MS);
    this.byId.set(id, { call, expiry });
    return MARK + this.states.seal(HOLDER, request, call.agentId, id);
  }

  /** Undefined if the state is not one of the hub's handles. */
  take(requestState: string | undefined, request: Call, agentId: string): ModernCall | undefined {
    if (!requestState?.startsWith(MARK)) return undefined;
    const call = this.remove(this.states.open(HOLDER, request, agentId, requestState.slice(MARK.length)));
    if (!call) throw invalidParams("The requestState has been used, or its call has ended. Start the call again.");
    return call;
  }

  end(ofKey: (keyId: string) => boolean): void {
    for (const [id, { call }] of this.byId) if (ofKey(call.keyId)) this.remove(id)?.cancelled.fire();
  }

  private remove(id: string): ModernCall | undefined {
    const parked = this.byId.get(id);
    this.byId.delete(id);
    clearTimeout(parked?.expiry);
    return parked?.call;
  }
}
