import { isRecord } from "../domain/is-record.ts";
import type { Signal } from "../domain/signal.ts";
import { fieldsOf, itemsOf } from "./json-reader.ts";
import { decodeString, encode, type Fields, json, type RawJson, writeObject } from "./raw-json.ts";
import { ErrorCode, RpcError } from "./rpc-error.ts";

/** What a server asks of a client in the middle of a call: elicitation, sampling or roots. */
export interface Question {
  method: string;
  params: Fields;
  /** Fires if the server no longer wants the answer. */
  withdrawn?: Signal;
}

/** The client capabilities that the hub can relay. */
export interface ClientCapabilities {
  elicitation?: { form?: object; url?: object };
  sampling?: { context?: object; tools?: object };
  roots?: object;
}

const FEATURES = { elicitation: ["form", "url"], sampling: ["context", "tools"], roots: [] } as const;

/** Keeps what the hub can relay. That is little, and small enough to travel in a session id. */
export function relayableCapabilities(declared: unknown): ClientCapabilities {
  const capabilities: Record<string, object> = {};
  for (const [name, features] of Object.entries(FEATURES)) {
    const capability = isRecord(declared) ? declared[name] : undefined;
    if (!isRecord(capability)) continue;
    capabilities[name] = Object.fromEntries(features.filter((one) => one in capability).map((one) => [one, {}]));
  }
  return capabilities;
}

/** The error for a question that a client with these capabilities cannot take, if it cannot. */
export function refusalOf(question: Question, capabilities: ClientCapabilities): RpcError | undefined {
  const requiredCapabilities = missingCapability(question, capabilities);
  if (!requiredCapabilities) return undefined;
  const message = `The server needs ${JSON.stringify(requiredCapabilities)}, which the client has not declared.`;
  return RpcError.of(ErrorCode.missingCapability, message, { requiredCapabilities });
}

function missingCapability({ method, params }: Question, has: ClientCapabilities): object | undefined {
  if (method === "roots/list") return has.roots ? undefined : { roots: {} };
  if (method === "sampling/createMessage") {
    if (params.has("tools")) return has.sampling?.tools ? undefined : { sampling: { tools: {} } };
    return has.sampling ? undefined : { sampling: {} };
  }
  if (method !== "elicitation/create") return { [method]: {} };
  if (isUrlElicitation(params)) return has.elicitation?.url ? undefined : { elicitation: { url: {} } };
  // A capability that names no mode means forms.
  return has.elicitation && (has.elicitation.form || !has.elicitation.url) ? undefined : { elicitation: {} };
}

export function isUrlElicitation(params: Fields): boolean {
  return decodeString(params.get("mode")) === "url";
}

/** The URL elicitations that a legacy server's error asks for, if it is of that kind. */
export function visitsIn({ code, data }: RpcError): Fields[] {
  if (code !== ErrorCode.legacyUrlElicitationRequired) return [];
  return itemsOf(fieldsOf(data).get("elicitations")).map((params) => fieldsOf(params));
}

export function needsInput(result: Fields): boolean {
  return decodeString(result.get("resultType")) === "input_required";
}

export function readQuestion(raw: RawJson): Question {
  const fields = fieldsOf(raw);
  return { method: decodeString(fields.get("method")) ?? "", params: fieldsOf(fields.get("params")) };
}

export function inputRequired(questions: readonly (readonly [key: string, question: Question])[]): Fields {
  const write = ({ method, params }: Question): RawJson =>
    json`{"method":${encode(method)},"params":${writeObject(params)}}`;
  const inputRequests = writeObject(new Map(questions.map(([key, question]) => [key, write(question)])));
  return new Map([
    ["resultType", encode("input_required")],
    ["inputRequests", inputRequests],
  ]);
}
