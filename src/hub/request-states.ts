import { hash } from "node:crypto";
import type { Call } from "../protocol/call.ts";
import { fieldsOf, itemsOf } from "../protocol/json-reader.ts";
import { decodeString, EMPTY_OBJECT, isObject, type RawJson } from "../protocol/raw-json.ts";
import { invalidParams } from "../protocol/rpc-error.ts";
import type { Vault } from "../store/vault.ts";

export const REQUEST_STATE_LIFETIME_MS = 10 * 60 * 1000;

/** Seals what a client holds between the rounds of a call, so that it serves only that agent and that very call. */
export class RequestStates {
  constructor(private readonly vault: Vault) {}

  /** `holder` says whose state it is: a server's, or the hub's own. */
  seal(holder: string, call: Call, agentId: string, state: string): string {
    return this.vault.seal(purposeOf(holder, call, agentId), { state, expiry: Date.now() + REQUEST_STATE_LIFETIME_MS });
  }

  open(holder: string, call: Call, agentId: string, sealed: string): string {
    const opened = this.vault.open<{ state: string; expiry: number }>(purposeOf(holder, call, agentId), sealed);
    if (opened && opened.expiry > Date.now()) return opened.state;
    throw invalidParams("The requestState is invalid, has expired, or belongs to another call. Start the call again.");
  }
}

function purposeOf(holder: string, { method, params }: Call, agentId: string): string {
  const subject = [params.get("name") ?? params.get("uri") ?? EMPTY_OBJECT, params.get("arguments") ?? EMPTY_OBJECT];
  return `request state ${holder} ${agentId} ${method} ${hash("sha256", subject.map(canonical).join())}`;
}

/** The same for any spelling of a value, since a client may write its arguments anew for each round. */
function canonical(raw: RawJson): string {
  if (isObject(raw)) return `{${[...fieldsOf(raw)].map(([key, value]) => `"${key}":${canonical(value)}`).sort()}}`;
  if (raw[0] === "[") return `[${itemsOf(raw).map(canonical)}]`;
  return raw[0] === '"' ? JSON.stringify(decodeString(raw)) : raw;
}
