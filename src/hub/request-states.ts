import { hash } from "node:crypto";
import type { Call } from "../protocol/call.ts";
import { JsonReader } from "../protocol/json-reader.ts";
import { decodeString, EMPTY_OBJECT, encode, type RawJson } from "../protocol/raw-json.ts";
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
  return `request state ${holder} ${agentId} ${method} ${subject.map((raw) => fingerprint(new JsonReader(raw)))}`;
}

/** The same for any spelling of a value, since a client may write its arguments anew for each round. */
function fingerprint(reader: JsonReader): RawJson {
  const ofNext = (): RawJson => fingerprint(reader);
  if (reader.isAtObject)
    return digestOf(`{${[...reader.fields(ofNext)].map(([key, value]) => `"${key}":${value}`).sort()}`);
  if (reader.isAtArray) return digestOf(`[${reader.items(ofNext)}`);
  const scalar = reader.value();
  return scalar[0] === '"' ? encode(decodeString(scalar)) : scalar;
}

/** Long parts are hashed, or each level of nesting would copy all that it holds. */
function digestOf(text: string): RawJson {
  return (text.length > 64 ? `#${hash("sha256", text, "base64")}` : `${text})`) as RawJson;
}
