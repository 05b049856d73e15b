import { asLogLevel, type LogLevel } from "../../protocol/log-levels.ts";
import type { Request } from "../../protocol/messages.ts";
import { decodeHeaderValue, type HeaderParam, mirroredValues } from "../../protocol/mirrored-headers.ts";
import { type ClientCapabilities, relayableCapabilities } from "../../protocol/questions.ts";
import { decode, decodeString, EMPTY_OBJECT, type Fields, isObject, type RawJson } from "../../protocol/raw-json.ts";
import { LEGACY_REVISIONS, Meta, MODERN_REVISION } from "../../protocol/revisions.ts";
import { ErrorCode, invalidParams, RpcError } from "../../protocol/rpc-error.ts";
import { type Exchange, headerOf } from "../exchange.ts";

export const SUPPORTED_REVISIONS = [MODERN_REVISION, ...LEGACY_REVISIONS];

/** What a modern request says of its client. */
export interface Envelope {
  capabilities: ClientCapabilities;
  logLevel: LogLevel | undefined;
  progressToken: RawJson | undefined;
}

/** Throws the protocol's error for a request whose `_meta` is incomplete or of another revision. */
export function readEnvelope(exchange: Exchange, meta: Fields): Envelope {
  const requested = decodeString(meta.get(Meta.revision));
  if (requested === undefined) throw invalidParams(`_meta needs ${Meta.revision}.`);
  if (headerOf(exchange, "mcp-protocol-version") !== requested) throw mismatch("mcp-protocol-version");
  if (requested !== MODERN_REVISION) {
    const message = `Unsupported protocol version ${requested}. Revisions before ${MODERN_REVISION} start with initialize.`;
    throw RpcError.of(ErrorCode.unsupportedVersion, message, { supported: SUPPORTED_REVISIONS, requested });
  }
  const declared = meta.get(Meta.capabilities);
  if (!isObject(declared)) throw invalidParams(`_meta needs ${Meta.capabilities}, an object.`);
  const logLevel = asLogLevel(decodeString(meta.get(Meta.logLevel)));
  if (!logLevel && meta.has(Meta.logLevel)) throw invalidParams(`${Meta.logLevel} must be a log level, such as info.`);
  const capabilities = declared === EMPTY_OBJECT ? {} : relayableCapabilities(decode(declared));
  return { capabilities, logLevel, progressToken: meta.get("progressToken") };
}

/**
 * What stands in front of the hub may act on the headers, so they have to say what the body says.
 * A refusal names the arguments to mirror, for a client that has not listed the tool.
 */
export function checkHeaders(
  exchange: Exchange,
  { method, params }: Request,
  headerParams: readonly HeaderParam[] = [],
): void {
  const expected = mirroredValues(method, params, headerParams);
  for (const [name, value] of expected) {
    const header = headerOf(exchange, name);
    const sent = header === undefined ? undefined : decodeHeaderValue(header);
    const isSameNumber = name.startsWith("mcp-param-") && sent?.replace(/^(-?\d+)\.0+$/, "$1") === value;
    if (sent !== value && !isSameNumber) throw mismatch(name, { headerParams });
  }
  const stray = headerParams.find(({ header }) => !expected.has(header) && headerOf(exchange, header) !== undefined);
  if (stray) throw mismatch(stray.header, { headerParams });
}

function mismatch(header: string, data?: object): RpcError {
  return RpcError.of(ErrorCode.headerMismatch, `The ${header} header is missing or does not match the body.`, data);
}
