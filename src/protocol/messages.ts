import { type JsonError, JsonReader, type ReadOptions } from "./json-reader.ts";
import {
  decodeString,
  EMPTY_OBJECT,
  encode,
  type Fields,
  isObject,
  json,
  NULL,
  type RawJson,
  writeObject,
} from "./raw-json.ts";
import { ErrorCode, RpcError } from "./rpc-error.ts";

export interface Request {
  kind: "request";
  id: RawJson;
  method: string;
  params: Fields;
}

export interface Notification {
  kind: "notification";
  method: string;
  params: Fields;
}

export interface Response {
  kind: "response";
  id: RawJson;
  outcome: Fields | RpcError;
}

/** Valid JSON that is no JSON-RPC message. */
export interface Malformed {
  kind: "malformed";
  id: RawJson;
  isResponse: boolean;
  error: RpcError;
}

export type Message = Request | Notification | Response | Malformed;

const LARGE_MEMBER_BYTES = 64 * 1024;
/** No JSON holds a raw NUL. */
const GAP = "\0" as RawJson;
const REQUEST_ID = /^(?:"|-?\d+$)/;

/** Reads one message or a batch of them, in one pass over the bytes. Throws `JsonError` on what is not JSON. */
export function readMessages(text: string, options?: ReadOptions): Message | Message[] {
  const reader = new JsonReader(text, options);
  if (!reader.isAtArray) return reader.whole(readMessage(reader));
  return reader.whole(reader.items()).map((item) => readMessage(new JsonReader(item, options)));
}

function readMessage(reader: JsonReader): Message {
  if (!reader.isAtObject) {
    reader.value();
    return malformed(new Map(), "a message is a JSON object");
  }
  let body: Fields | undefined;
  const envelope = reader.fields((key) => {
    if ((key !== "params" && key !== "result") || !reader.isAtObject) return reader.value();
    body = reader.fields();
    return EMPTY_OBJECT;
  });
  if (decodeString(envelope.get("jsonrpc")) !== "2.0") return malformed(envelope, 'jsonrpc must be "2.0"');
  return envelope.has("method") ? asRequest(envelope, body ?? new Map()) : asResponse(envelope, body);
}

function asRequest(envelope: Fields, params: Fields): Message {
  const id = envelope.get("id");
  const method = decodeString(envelope.get("method"));
  if (method === undefined) return malformed(envelope, "method must be a string");
  if (envelope.has("result") || envelope.has("error")) return malformed(envelope, "a request has no result or error");
  if (!isObject(envelope.get("params") ?? EMPTY_OBJECT)) return malformed(envelope, "params must be an object");
  if (id === undefined) return { kind: "notification", method, params };
  if (!REQUEST_ID.test(id)) return malformed(envelope, "id must be a string or an integer");
  return { kind: "request", id, method, params };
}

function asResponse(envelope: Fields, result: Fields | undefined): Message {
  const id = envelope.get("id") ?? NULL;
  const error = envelope.get("error");
  if (isObject(error)) return { kind: "response", id, outcome: RpcError.read(error) };
  if (result && isObject(envelope.get("result"))) return { kind: "response", id, outcome: result };
  return malformed(envelope, "a message needs a method, or an object as its result or error");
}

function malformed(envelope: Fields, reason: string): Malformed {
  const id = envelope.get("id") ?? NULL;
  const error = RpcError.of(ErrorCode.invalidRequest, `Invalid message: ${reason}.`);
  return { kind: "malformed", id: REQUEST_ID.test(id) ? id : NULL, isResponse: !envelope.has("method"), error };
}

export function unparsable({ message }: JsonError): RpcError {
  return RpcError.of(ErrorCode.parse, `The message is not valid JSON: ${message}.`);
}

export function writeRequest(id: RawJson | number, method: string, params: Fields, meta?: RawJson): RawJson {
  const written = writeObject(params, meta && json`"_meta":${meta}`);
  return json`{"jsonrpc":"2.0","id":${id},"method":${encode(method)},"params":${written}}`;
}

export function writeNotification(method: string, params: Fields = new Map()): RawJson {
  return json`{"jsonrpc":"2.0","method":${encode(method)},"params":${writeObject(params)}}`;
}

export function writeResponse(id: RawJson, outcome: Fields | RpcError): RawJson {
  return outcome instanceof RpcError
    ? json`{"jsonrpc":"2.0","id":${id},"error":${outcome.raw}}`
    : json`{"jsonrpc":"2.0","id":${id},"result":${writeObject(outcome)}}`;
}

/** The same text, cut around a large member. Joined, that would be copied once more on its way to the socket. */
export function writeResponseInPieces(id: RawJson, outcome: Fields | RpcError): string[] {
  if (outcome instanceof RpcError) return [writeResponse(id, outcome)];
  for (const [key, value] of outcome) {
    if (value.length < LARGE_MEMBER_BYTES) continue;
    const [before = "", after = ""] = writeResponse(id, new Map(outcome).set(key, GAP)).split(GAP);
    return [before, value, after];
  }
  return [writeResponse(id, outcome)];
}
