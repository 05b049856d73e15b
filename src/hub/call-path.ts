import { Emitter } from "../domain/emitter.ts";
import { Fault } from "../domain/errors.ts";
import { MAX_CALLS_IN_FLIGHT } from "../domain/limits.ts";
import { type Call, type Caller, errorResult } from "../protocol/call.ts";
import { stringParam } from "../protocol/messages.ts";
import { encode, type Fields, isObject, NULL } from "../protocol/raw-json.ts";
import { invalidParams } from "../protocol/rpc-error.ts";
import { ConnectionError } from "../upstream/connection-error.ts";
import type { Agents } from "./agents.ts";
import type { Offers } from "./offers.ts";
import type { Rounds } from "./rounds.ts";
import { unwrapCallTool } from "./search-mode.ts";
import type { ServerTable } from "./server-table.ts";

/** The one way from any interface to any tool. It never waits for the database. */
export class CallPath {
  private readonly inFlight = new Map<string, number>();
  private readonly wentQuiet = new Emitter();
  private isDraining = false;

  constructor(
    private readonly agents: Agents,
    private readonly offers: Offers,
    private readonly rounds: Rounds,
  ) {}

  /**
   * Runs a `tools/call`, whose params it takes over. A fault on the way to the server ends as an `isError` result.
   * It throws the server's own `RpcError`, and a `Fault` if it refuses: 404 for a tool that the agent does not have.
   */
  async callTool({ method, params, meta }: Call, caller: Caller): Promise<Fields> {
    const rules = this.agents.rulesOf(caller.agentId);
    if (rules.toolMode === "search") unwrapCallTool(params);
    const name = stringParam(params, "name");
    const grant = this.offers.findTool(rules, name);
    if (!grant) throw new Fault(404, `Unknown tool: ${name}`);
    checkArguments(params);

    const { table, rawName, headerParams } = grant.entry;
    params.set("name", encode(rawName));
    try {
      return await this.send(table, { method, params, meta, headerParams }, caller);
    } catch (error) {
      if (error instanceof ConnectionError) return errorResult(error.message);
      throw error;
    }
  }

  /** Sends a request that the agent has been found to have the right to, within its limit of calls in flight. */
  async send(table: ServerTable, call: Call, caller: Caller): Promise<Fields> {
    const { agentId } = caller;
    if (this.isDraining) throw new Fault(503, "The hub is stopping, and did not run the call. Send it again.");
    const count = this.inFlight.get(agentId) ?? 0;
    if (count >= MAX_CALLS_IN_FLIGHT) {
      throw new Fault(
        429,
        `The agent has ${MAX_CALLS_IN_FLIGHT} calls in flight, which is the limit. Try again when some have ended.`,
      );
    }
    this.inFlight.set(agentId, count + 1);
    try {
      return await (caller.repeatsCalls
        ? this.rounds.passOn(table, call, caller)
        : this.rounds.complete(table, call, caller));
    } catch (error) {
      if (!(error instanceof ConnectionError)) throw error;
      const cause = table.source.supervisor?.log.clean(error.message) ?? error.message;
      throw new ConnectionError(`The call to the server "${table.settings.name}" failed. ${cause}`);
    } finally {
      this.release(agentId);
    }
  }

  /** Refuses new calls from here on, and resolves when none is in flight. */
  drain(): Promise<void> {
    this.isDraining = true;
    return new Promise((resolve) => (this.inFlight.size === 0 ? resolve() : this.wentQuiet.on(resolve)));
  }

  private release(agentId: string): void {
    const count = (this.inFlight.get(agentId) ?? 1) - 1;
    if (count > 0) this.inFlight.set(agentId, count);
    else this.inFlight.delete(agentId);
    if (this.inFlight.size === 0) this.wentQuiet.emit();
  }
}

function checkArguments(params: Fields): void {
  const args = params.get("arguments");
  if (args === NULL) params.delete("arguments");
  else if (args !== undefined && !isObject(args)) throw invalidParams("arguments must be an object.");
}
