import type { IncomingHttpHeaders } from "node:http";
import type { Logger } from "../domain/logger.ts";
import { encode, type Fields } from "../protocol/raw-json.ts";
import type { CallRecord } from "./call-record.ts";

/** The keys of `_meta`, and the HTTP headers, that tie a call to its trace. */
export const TRACE_KEYS = ["traceparent", "tracestate"];

export interface Tracing {
  /** Starts a span under the one that `meta` names, and names the new one there. Gives the function that ends it. */
  begin(call: CallRecord, meta: Fields): () => void;
  close(): Promise<void>;
}

/** A client may name its trace in HTTP headers, which go no further than the hub. Gives `meta`, with that trace. */
export function joinTrace(headers: IncomingHttpHeaders, meta: Fields): Fields {
  if (headers.traceparent === undefined || meta.has("traceparent")) return meta;
  for (const key of TRACE_KEYS) if (headers[key] !== undefined) meta.set(key, encode(headers[key]));
  return meta;
}

/** Undefined, with nothing loaded, unless the `OTEL_*` variables ask for traces. */
export async function startTracing(env: NodeJS.ProcessEnv, logger: Logger): Promise<Tracing | undefined> {
  const setting = (name: string): string => env[`OTEL_${name}`]?.trim().toLowerCase() ?? "";
  const hasEndpoint = setting("EXPORTER_OTLP_TRACES_ENDPOINT") || setting("EXPORTER_OTLP_ENDPOINT");
  const exporter = setting("TRACES_EXPORTER") || (hasEndpoint ? "otlp" : "none");
  if (exporter === "none" || setting("SDK_DISABLED") === "true") return undefined;

  const protocol = setting("EXPORTER_OTLP_TRACES_PROTOCOL") || setting("EXPORTER_OTLP_PROTOCOL") || "http/protobuf";
  if (!exporter.includes("otlp") || (protocol !== "http/protobuf" && protocol !== "http/json")) {
    logger.warn({ exporter, protocol }, "Traces are off: they go out only as otlp, over http/protobuf or http/json.");
    return undefined;
  }
  const { otlpTracing } = await import("./otlp-tracing.ts");
  return otlpTracing(protocol, logger);
}
