import { Fault, type FaultStatus, messageOf } from "../../domain/errors.ts";
import type { Call, Caller } from "../../protocol/call.ts";
import { fieldsOf } from "../../protocol/json-reader.ts";
import { type Fields, type RawJson, writeObject } from "../../protocol/raw-json.ts";
import { RpcError } from "../../protocol/rpc-error.ts";
import type { Bus, Topic } from "../../store/bus.ts";
import { ConnectionError } from "../../upstream/connection-error.ts";

/** What on the other replica a call is for, such as one server. */
export interface Addressee {
  service: string;
  id: string;
}

export interface Offer {
  type: "offer";
  from: string;
  addressee: Addressee;
  call: Omit<Call, "params" | "meta"> & { params: RawJson; meta: RawJson };
  caller: Pick<Caller, "agentId" | "keyId" | "via" | "capabilities" | "logLevel"> & {
    wantsProgress: boolean;
    wantsLogs: boolean;
    wantsVisitEnds: boolean;
  };
}

export type PackedOutcome = { result: RawJson } | { rpcError: RawJson } | { failure: string; status?: FaultStatus };

/** From the replica that a call came to, to the one that runs it. */
export type ToRunner = Offer | { type: "cancel" } | { type: "answer"; questionId: number; outcome: PackedOutcome };

export type ToOrigin =
  | { type: "accepted" | "declined" }
  | { type: "progress" | "log" | "visit ended"; params: RawJson }
  | { type: "question"; questionId: number; method: string; params: RawJson }
  | { type: "withdrawn"; questionId: number }
  | { type: "end"; outcome: PackedOutcome };

export function runnerTopic(bus: Bus, replicaId: string): Topic<ToRunner & { id: string }> {
  return bus.topic(`calls for ${replicaId}`);
}

export function originTopic(bus: Bus, replicaId: string): Topic<ToOrigin & { id: string }> {
  return bus.topic(`calls of ${replicaId}`);
}

export function offerOf(from: string, addressee: Addressee, call: Call, caller: Caller): Offer {
  const { agentId, keyId, via, capabilities, logLevel, onProgress, onLog, onVisitEnded } = caller;
  return {
    type: "offer",
    from,
    addressee,
    call: { ...call, params: writeObject(call.params), meta: writeObject(call.meta ?? new Map()) },
    caller: {
      agentId,
      keyId,
      via,
      capabilities,
      logLevel,
      wantsProgress: Boolean(onProgress),
      wantsLogs: Boolean(onLog),
      wantsVisitEnds: Boolean(onVisitEnded),
    },
  };
}

export function pack(outcome: Promise<Fields>): Promise<PackedOutcome> {
  return outcome.then(
    (result) => ({ result: writeObject(result) }),
    (error) =>
      error instanceof RpcError
        ? { rpcError: error.raw }
        : { failure: messageOf(error), status: error instanceof Fault ? error.status : undefined },
  );
}

export async function unpack(outcome: PackedOutcome): Promise<Fields> {
  if ("result" in outcome) return fieldsOf(outcome.result);
  if ("rpcError" in outcome) throw new RpcError(outcome.rpcError);
  const failure = new ConnectionError(outcome.failure);
  // With a cause, a 503 is never taken for the promise that the call has not run.
  throw outcome.status ? new Fault(outcome.status, outcome.failure, { cause: failure }) : failure;
}
