import type { CallOutcome, CallView } from "../domain/call-log.ts";
import { Fault, type FaultStatus } from "../domain/errors.ts";
import type { Caller } from "../protocol/call.ts";
import type { RawJson } from "../protocol/raw-json.ts";

/** What is known of one tool call. The call path fills it in on its way. */
export class CallRecord implements Omit<CallView, "id" | "time"> {
  readonly agentId: string;
  readonly keyId: string | null;
  readonly interface: CallView["interface"];
  serverId: string | null = null;
  tool = "";
  /** Whether the agent has the tool. Other names are the caller's to choose, so nothing is counted by them. */
  isKnownTool = false;
  viaCallTool = false;
  arguments: RawJson | undefined;
  decidedBy: string | null = null;
  /** By `performance.now()`. Undefined for a call that was refused. */
  sentAt: number | undefined;
  outcome: CallOutcome = "ok";
  durationMs = 0;
  requestBytes = 0;
  responseBytes = 0;
  hasPayload = false;
  endSpan: (() => void) | undefined;

  constructor({ agentId, keyId, via }: Caller) {
    this.agentId = agentId;
    this.keyId = keyId;
    this.interface = via;
  }

  found(tool: string, serverId: string | null): void {
    this.tool = tool;
    this.serverId = serverId;
    this.isKnownTool = true;
  }

  view(id: string, time: number): CallView {
    return {
      id,
      time: new Date(time).toISOString(),
      agentId: this.agentId,
      keyId: this.keyId,
      serverId: this.serverId,
      tool: this.tool,
      interface: this.interface,
      viaCallTool: this.viaCallTool,
      outcome: this.outcome,
      durationMs: this.durationMs,
      requestBytes: this.requestBytes,
      responseBytes: this.responseBytes,
      decidedBy: this.decidedBy,
      hasPayload: this.hasPayload,
    };
  }
}

/** The hub did not send a call, and the log says why. */
export class Refusal extends Fault {
  constructor(
    readonly outcome: CallOutcome,
    status: FaultStatus,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(status, message);
  }
}
