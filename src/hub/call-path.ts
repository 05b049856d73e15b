import { type CallRecord, Refusal } from "../oversight/call-record.ts";
import { type Call, type Caller, errorResult } from "../protocol/call.ts";
import { stringParam } from "../protocol/params.ts";
import { encode, type Fields, isObject, NULL } from "../protocol/raw-json.ts";
import { invalidParams } from "../protocol/rpc-error.ts";
import { ConnectionError } from "../upstream/connection-error.ts";
import type { Agents } from "./agents.ts";
import type { ApprovalGate } from "./approval-gate.ts";
import type { CallLimits } from "./call-limits.ts";
import type { CallRecorder } from "./call-recorder.ts";
import type { Grant, Offers } from "./offers.ts";
import type { Rounds } from "./rounds.ts";
import { unwrapCallTool } from "./search-mode.ts";
import type { ServerTable } from "./server-table.ts";

/** The one way from any interface to any tool. Only a call that needs approval waits for the database. */
export class CallPath {
  constructor(
    private readonly agents: Agents,
    private readonly offers: Offers,
    readonly limits: CallLimits,
    private readonly gate: ApprovalGate,
    private readonly rounds: Rounds,
    private readonly recorder: CallRecorder,
  ) {}

  /**
   * Runs a `tools/call`, whose params it takes over. A fault on the way to the server ends as an `isError` result.
   * It throws the server's own `RpcError`, and a `Fault` if it refuses: 404 for a tool that the agent does not have.
   */
  async callTool({ method, params, meta = new Map() }: Call, caller: Caller): Promise<Fields> {
    const record = this.recorder.begin(caller, meta);
    let hasEntered = false;
    try {
      const { entry, options } = this.lookUp(params, record);
      const call = {
        method,
        params: params.set("name", encode(entry.rawName)),
        meta,
        headerParams: entry.headerParams,
      };

      this.limits.enter(caller.agentId);
      hasEntered = true;
      this.limits.checkRate(caller.agentId);

      if (options.approval) await this.gate.pass(entry, call, caller, record);

      // The hub sees an approved call through its rounds itself, so that the caller holds nothing to run it again with.
      record.sentAt = performance.now();
      const result = await this.deliver(entry.table, call, caller, caller.repeatsCalls && !options.approval);

      this.recorder.answered(record, result);
      return result;
    } catch (error) {
      this.recorder.failed(record, error, caller);
      if (error instanceof ConnectionError) return errorResult(error.message);
      throw error;
    } finally {
      if (hasEntered) this.limits.leave(caller.agentId);
    }
  }

  /** Sends a request that the agent has been found to have the right to, within its limit of calls in flight. */
  async send(table: ServerTable, call: Call, caller: Caller): Promise<Fields> {
    this.limits.enter(caller.agentId);
    try {
      return await this.deliver(table, call, caller, caller.repeatsCalls);
    } finally {
      this.limits.leave(caller.agentId);
    }
  }

  /** Refuses new calls and those that wait for approval, and resolves when none is in flight. */
  drain(): Promise<void> {
    this.gate.close();
    return this.limits.drain();
  }

  private lookUp(params: Fields, record: CallRecord): Grant {
    const rules = this.agents.rulesOf(record.agentId);
    record.viaCallTool = rules.toolMode === "search" && unwrapCallTool(params);
    if (params.get("arguments") === NULL) params.delete("arguments");
    record.arguments = params.get("arguments");
    record.tool = stringParam(params, "name");

    const grant = this.offers.findTool(rules, record.tool);
    if (!grant) throw new Refusal("unknown_tool", 404, `Unknown tool: ${record.tool}`);
    record.found(grant.entry.name, grant.entry.table.source.serverId);
    if (record.arguments !== undefined && !isObject(record.arguments))
      throw invalidParams("arguments must be an object.");
    return grant;
  }

  private async deliver(table: ServerTable, call: Call, caller: Caller, oneRound = false): Promise<Fields> {
    try {
      return await (oneRound ? this.rounds.passOn(table, call, caller) : this.rounds.complete(table, call, caller));
    } catch (error) {
      if (!(error instanceof ConnectionError)) throw error;
      const cause = table.source.supervisor?.log.clean(error.message) ?? error.message;
      throw new ConnectionError(`The call to the server "${table.settings.name}" failed. ${cause}`);
    }
  }
}
