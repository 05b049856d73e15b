import type { Signal } from "../../domain/signal.ts";
import type { Caller } from "../../protocol/call.ts";
import type { Question } from "../../protocol/questions.ts";
import { decodeString, EMPTY_OBJECT, encodeFields, type Fields, type RawJson } from "../../protocol/raw-json.ts";
import { RpcError } from "../../protocol/rpc-error.ts";

export interface PermissionRequest {
  title: string;
  details: RawJson;
  withdrawn: Signal | undefined;
}

/** An ACP agent's request for permission travels as a server's question does, to the call that it belongs to. */
export function permissionQuestion(title: string, details: object): Question {
  return { method: "elicitation/create", params: encodeFields({ message: title, details }) };
}

export function isPermitted(answer: Fields | RpcError): boolean {
  return !(answer instanceof RpcError) && decodeString(answer.get("action")) === "accept";
}

/** The caller, but with its questions put to `decide`: a caller must not approve what it has asked for itself. */
export function withPermissionsFrom(caller: Caller, decide: (request: PermissionRequest) => Promise<boolean>): Caller {
  return {
    ...caller,
    capabilities: { elicitation: {} },
    async ask({ params, withdrawn }) {
      const title = decodeString(params.get("message")) ?? "";
      const isApproved = await decide({ title, details: params.get("details") ?? EMPTY_OBJECT, withdrawn });
      return encodeFields({ action: isApproved ? "accept" : "decline" });
    },
  };
}
