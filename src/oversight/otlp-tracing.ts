import {
  type Attributes,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  type TextMapGetter,
  type TextMapSetter,
  trace,
} from "@opentelemetry/api";
import { setGlobalErrorHandler, W3CTraceContextPropagator } from "@opentelemetry/core";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { isFailure } from "../domain/call-log.ts";
import { messageOf } from "../domain/errors.ts";
import type { Logger } from "../domain/logger.ts";
import { PRODUCT } from "../domain/product.ts";
import { decodeString, encode, type Fields } from "../protocol/raw-json.ts";
import type { CallRecord } from "./call-record.ts";
import type { Tracing } from "./tracing.ts";

const IN_META: TextMapGetter<Fields> & TextMapSetter<Fields> = {
  keys: (meta) => [...meta.keys()],
  get: (meta, key) => decodeString(meta.get(key)),
  set: (meta, key, value) => meta.set(key, encode(value)),
};

/** The SDK reads the endpoint, the headers, the sampler and the rest from the environment itself. */
export async function otlpTracing(protocol: "http/protobuf" | "http/json", logger: Logger): Promise<Tracing> {
  const { OTLPTraceExporter } = await (protocol === "http/json"
    ? import("@opentelemetry/exporter-trace-otlp-http")
    : import("@opentelemetry/exporter-trace-otlp-proto"));
  const warn = (error: unknown): void => logger.warn({ cause: messageOf(error) }, "Could not export traces.");
  setGlobalErrorHandler(warn);
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ "service.name": "toolyard", "service.version": PRODUCT.version }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  const tracer = provider.getTracer("toolyard", PRODUCT.version);
  const propagator = new W3CTraceContextPropagator();

  return {
    begin(call, meta) {
      const parent = propagator.extract(ROOT_CONTEXT, meta, IN_META);
      const span = tracer.startSpan("tools/call", { kind: SpanKind.SERVER }, parent);
      propagator.inject(trace.setSpan(parent, span), meta, IN_META);
      return () => {
        if (call.isKnownTool) span.updateName(`tools/call ${call.tool}`);
        if (isFailure(call.outcome))
          span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute("error.type", call.outcome);
        span.setAttributes(attributesOf(call)).end();
      };
    },
    close: () => provider.shutdown().catch(warn),
  };
}

function attributesOf(call: CallRecord): Attributes {
  return {
    "mcp.method.name": "tools/call",
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": call.isKnownTool ? call.tool : undefined,
    "toolyard.agent.id": call.agentId,
    "toolyard.server.id": call.serverId ?? undefined,
    "toolyard.interface": call.interface,
    "toolyard.outcome": call.outcome,
  };
}
