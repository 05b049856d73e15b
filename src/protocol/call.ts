import type { Signal } from "../domain/signal.ts";
import type { LogLevel } from "./log-levels.ts";
import type { HeaderParam } from "./mirrored-headers.ts";
import type { ClientCapabilities, Question } from "./questions.ts";
import { encodeFields, type Fields } from "./raw-json.ts";

/** Whoever waits for the answer to a call, whichever interface and revision they came through. */
export interface Caller {
  readonly agentId: string;
  /** Null when an admin calls on the agent's behalf. */
  readonly keyId: string | null;
  readonly via: "mcp" | "rest" | "chat";
  readonly capabilities: ClientCapabilities;
  /** Fires when the caller no longer wants the call to run. */
  readonly cancelled: Signal;
  /** Fires when no answer can reach the caller any more. For a legacy client that is not a cancellation. */
  readonly gone: Signal;
  /** The least level of the log messages that the caller wants, if any. */
  readonly logLevel?: LogLevel;
  /** Set if the caller wants progress. */
  readonly onProgress?: (params: Fields) => void;
  readonly onLog?: (params: Fields) => void;
  /** Hears, perhaps long after the call, that the visit which a URL elicitation asked for is over. */
  readonly onVisitEnded?: (params: Fields) => void;
  /** Puts a server's question to the caller. Set if `capabilities` holds any. */
  readonly ask?: (question: Question) => Promise<Fields>;
  /** The caller takes an `input_required` result, and repeats the call with its answers. */
  readonly repeatsCalls?: boolean;
}

/** A request in the hub's one internal form. Its result is `Fields`, and a server's error is a thrown `RpcError`. */
export interface Call {
  readonly method: string;
  /** Without `_meta`. */
  readonly params: Fields;
  /** What the caller put in `_meta` for the server, without the keys that belong to one hop. */
  readonly meta?: Fields;
  readonly headerParams?: readonly HeaderParam[];
}

export function textResult(text: string): Fields {
  return encodeFields({ content: [{ type: "text", text }] });
}

export function errorResult(text: string): Fields {
  return encodeFields({ content: [{ type: "text", text }], isError: true });
}
