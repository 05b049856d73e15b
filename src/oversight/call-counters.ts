import type { CallRecord } from "./call-record.ts";
import { countCall, countOutcome, type Outcomes, type Tally, tallyIn } from "./tally.ts";

/** Stand for a server's id. No server can have these names. */
export const BUILT_IN = "(built-in)";
export const NO_SERVER = "(none)";

/** The calls since this hub started, for `/metrics`. Only an admin can add to the keys. */
export class CallCounters {
  readonly byServer = new Map<string, Tally>();
  readonly byAgent = new Map<string, Outcomes>();

  add(call: CallRecord): void {
    countCall(tallyIn(this.byServer, call.serverId ?? (call.isKnownTool ? BUILT_IN : NO_SERVER)), call);
    const outcomes = this.byAgent.get(call.agentId);
    if (outcomes) countOutcome(outcomes, call);
    else this.byAgent.set(call.agentId, { [call.outcome]: 1 });
  }
}
