import { PRODUCT } from "../domain/product.ts";
import { fieldsOf } from "./json-reader.ts";
import { type ClientCapabilities, inputRequired, needsInput, type Question, refusalOf, visitsIn } from "./questions.ts";
import { encode, type Fields, writeObject } from "./raw-json.ts";
import { Meta } from "./revisions.ts";
import { ErrorCode, hasCode, RpcError } from "./rpc-error.ts";

const CACHEABLE_METHOD = /^(server\/discover|resources\/read|.*\/list)$/;
const COMPLETE = encode("complete");
const PRIVATE = encode("private");
const NEVER_FRESH = encode(0);
const SERVER_INFO = encode(PRODUCT);
const OWN_META = encode({ [Meta.serverInfo]: PRODUCT });

/** Rewrites a result in place, as a modern client spells it. To that client, the server is the hub. */
export function toModernResult(method: string, result: Fields): Fields {
  const meta = result.get("_meta");
  result.set("_meta", meta ? writeObject(fieldsOf(meta).set(Meta.serverInfo, SERVER_INFO)) : OWN_META);
  if (needsInput(result)) return result;
  result.set("resultType", COMPLETE);
  if (CACHEABLE_METHOD.test(method)) {
    if (!result.has("ttlMs")) result.set("ttlMs", NEVER_FRESH);
    // Whatever the server says, what an agent may see depends on its key.
    result.set("cacheScope", PRIVATE);
  }
  return result;
}

export function toModernOutcome(
  method: string,
  outcome: Fields | RpcError,
  capabilities: ClientCapabilities,
): Fields | RpcError {
  const modern = hasCode(outcome, ErrorCode.legacyUrlElicitationRequired) ? askToVisit(outcome, capabilities) : outcome;
  return modern instanceof RpcError ? toModernError(modern) : toModernResult(method, modern);
}

/** The call did not run, so the client's repeat of it, after the visits, is a fresh call. */
function askToVisit(error: RpcError, capabilities: ClientCapabilities): Fields | RpcError {
  const visits = visitsIn(error).map(
    (params, index) => [`visit-${index + 1}`, toModernQuestion({ method: "elicitation/create", params })] as const,
  );
  const first = visits[0]?.[1];
  return first ? (refusalOf(first, capabilities) ?? inputRequired(visits)) : error;
}

function toModernError(error: RpcError): RpcError {
  if (error.code === ErrorCode.legacyResourceNotFound) return withCode(error, ErrorCode.invalidParams);
  // Of the protocol's own codes, only a missing capability can be about the client and not about the hub.
  const isReserved = error.code >= -32099 && error.code <= -32020 && error.code !== ErrorCode.missingCapability;
  return isReserved ? withCode(error, ErrorCode.internal) : error;
}

export function toModernQuestion({ method, params }: Question): Question {
  const modern = new Map(params);
  modern.delete("elicitationId");
  return { method, params: modern };
}

function withCode(error: RpcError, code: number): RpcError {
  return new RpcError(writeObject(fieldsOf(error.raw).set("code", encode(code))));
}
