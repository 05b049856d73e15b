import type { Secrets } from "../../hub/secrets.ts";
import type { RpcError } from "../../protocol/rpc-error.ts";

/** A server's error in words, for a caller that does not speak MCP. The server may have quoted its own credentials. */
export function describeRefusal({ code, message }: RpcError, secrets: Secrets): string {
  return `The server refused the call with error ${code}: ${secrets.clean(message)}`;
}
