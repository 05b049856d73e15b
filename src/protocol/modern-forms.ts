import { fieldsOf, itemsOf } from "./json-reader.ts";
import { type ClientCapabilities, inputRequired, needsInput, type Question, refusalOf } from "./questions.ts";
import { encode, type Fields, writeObject } from "./raw-json.ts";
import { ErrorCode, RpcError } from "./rpc-error.ts";

const CACHEABLE_METHOD = /^(server\/discover|resources\/read|.*\/list)$/;
const COMPLETE = encode("complete");
const PRIVATE = encode("private");
const NEVER_FRESH = encode(0);

/** Rewrites a result in place, as a modern client spells it. */
export function toModernResult(method: string, result: Fields): Fields {
  if (needsInput(result)) return result;
  if (!result.has("resultType")) result.set("resultType", COMPLETE);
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
  if (!(outcome instanceof RpcError)) return toModernResult(method, outcome);
  return outcome.code === ErrorCode.legacyUrlElicitationRequired
    ? askToVisit(outcome, capabilities)
    : toModernError(outcome);
}

/** The call did not run, so the client's repeat of it, after the visits, is a fresh call. */
function askToVisit(error: RpcError, capabilities: ClientCapabilities): Fields | RpcError {
  const visits = itemsOf(fieldsOf(error.data).get("elicitations")).map(
    (params, index) =>
      [`visit-${index + 1}`, toModernQuestion({ method: "elicitation/create", params: fieldsOf(params) })] as const,
  );
  const first = visits[0]?.[1];
  return first ? (refusalOf(first, capabilities) ?? inputRequired(visits)) : toModernError(error);
}

function toModernError(error: RpcError): RpcError {
  if (error.code === ErrorCode.legacyResourceNotFound) return withCode(error, ErrorCode.invalidParams);
  const isReserved = error.code >= -32099 && error.code < ErrorCode.unsupportedVersion;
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
