import { ALL_AGENTS, type TotalsRow } from "../../store/call-rows.ts";
import type { CallRecord } from "../call-record.ts";
import { addTally, countCall, emptyTally, type Tally, tallyIn } from "../tally.ts";

export const HOUR_MS = 60 * 60 * 1000;
const MAX_TALLIES = 20_000;

export type ToolTallies = Map<string | null, Tally>;

/** One hub's running totals within one hour: by tool for each agent, and for all of them together. */
export class Rollup {
  /** The agents whose rows have changed since they were stored. */
  readonly unsaved = new Set<string>();
  private readonly hourMs: number;
  private readonly byAgent = new Map<string, ToolTallies>();
  private tallies = 0;

  constructor(
    private readonly id: string,
    time: number,
  ) {
    this.hourMs = hourOf(time);
  }

  takes(time: number): boolean {
    return hourOf(time) === this.hourMs && this.tallies < MAX_TALLIES;
  }

  add(call: CallRecord): void {
    this.addFor(call.agentId, call);
    this.addFor(ALL_AGENTS, call);
  }

  row(agentId: string): TotalsRow {
    const byTool: ToolTallies = this.byAgent.get(agentId) ?? new Map();
    return {
      hour: new Date(this.hourMs).toISOString(),
      agent_id: agentId,
      rollup_id: this.id,
      total: JSON.stringify([...byTool.values()].reduce(addTally, emptyTally())),
      by_tool: JSON.stringify([...byTool]),
    };
  }

  private addFor(agentId: string, call: CallRecord): void {
    let byTool = this.byAgent.get(agentId);
    if (!byTool) {
      byTool = new Map();
      this.byAgent.set(agentId, byTool);
    }
    const before = byTool.size;
    countCall(tallyIn(byTool, call.isKnownTool ? call.tool : null), call);
    this.tallies += byTool.size - before;
    this.unsaved.add(agentId);
  }
}

export function hourOf(time: number): number {
  return Math.floor(time / HOUR_MS) * HOUR_MS;
}
