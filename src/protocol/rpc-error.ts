import { messageOf } from "../domain/errors.ts";
import { fieldsOf } from "./json-reader.ts";
import { decodeString, encode, json, type RawJson } from "./raw-json.ts";

export const ErrorCode = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  legacyResourceNotFound: -32002,
  legacyUrlElicitationRequired: -32042,
  headerMismatch: -32020,
  missingCapability: -32021,
  unsupportedVersion: -32022,
} as const;

/** A JSON-RPC error. One that came from a peer keeps its bytes, so that it can be passed on unchanged. */
export class RpcError extends Error {
  readonly code: number;
  readonly data: RawJson | undefined;

  constructor(readonly raw: RawJson) {
    const fields = fieldsOf(raw);
    super(decodeString(fields.get("message")) ?? "Unknown error");
    this.code = Number(fields.get("code"));
    this.data = fields.get("data");
  }

  static of(code: number, message: string, data?: unknown): RpcError {
    return new RpcError(encode({ code, message, data }));
  }

  /** A peer's error. Clients drop one that lacks a code or a message, so such a one becomes the data of another. */
  static read(raw: RawJson): RpcError {
    const error = new RpcError(raw);
    const fields = fieldsOf(raw);
    if (/^-?\d+$/.test(fields.get("code") ?? "") && fields.get("message")?.[0] === '"') return error;
    return new RpcError(json`{"code":${ErrorCode.internal},"message":${encode(error.message)},"data":${raw}}`);
  }
}

export function asRpcError(error: unknown): RpcError {
  return error instanceof RpcError ? error : RpcError.of(ErrorCode.internal, messageOf(error));
}

export function invalidParams(message: string, data?: unknown): RpcError {
  return RpcError.of(ErrorCode.invalidParams, message, data);
}

export function methodNotFound(method: string): RpcError {
  return RpcError.of(ErrorCode.methodNotFound, `Method not found: ${method}`);
}

export function hasCode(error: unknown, code: number): error is RpcError {
  return error instanceof RpcError && error.code === code;
}
