import { fieldsOf } from "../../protocol/json-reader.ts";
import type { Request } from "../../protocol/messages.ts";
import { type HeaderParam, modernHeaders } from "../../protocol/mirrored-headers.ts";
import { decode, decodeString, type Fields, type RawJson } from "../../protocol/raw-json.ts";
import { Meta } from "../../protocol/revisions.ts";
import { ErrorCode, hasCode, type RpcError } from "../../protocol/rpc-error.ts";
import type { Headers } from "../../upstream/transport.ts";

/** Derives the headers that HTTP wants of a modern request, which a stdio client knows nothing of. */
export class ModernHeaders {
  private readonly paramsByTool = new Map<RawJson | undefined, HeaderParam[]>();

  /** Undefined for a legacy request. */
  of({ method, params }: Request): Headers | undefined {
    const revision = decodeString(fieldsOf(params.get("_meta")).get(Meta.revision));
    if (revision === undefined) return undefined;
    const headerParams = method === "tools/call" ? this.paramsByTool.get(params.get("name")) : undefined;
    return modernHeaders(revision, method, params, headerParams);
  }

  /** Whether the hub refused the call for its headers, and so has said which arguments belong in them. */
  learn({ params }: Request, outcome: Fields | RpcError | undefined): boolean {
    const headerParams = hasCode(outcome, ErrorCode.headerMismatch) && fieldsOf(outcome.data).get("headerParams");
    if (headerParams) this.paramsByTool.set(params.get("name"), decode(headerParams) as HeaderParam[]);
    return Boolean(headerParams);
  }
}
