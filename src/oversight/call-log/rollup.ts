import { ALL_AGENTS, type TotalsRow } from "../../store/call-rows.ts";
import type { CallRecord } from "../call-record.ts";
import { addTally, countCall, emptyTally, type Tally, tallyIn } from "../tally.ts";

export const HOUR_MS = 60 * 60 * 1000;
const MAX_TALLIES = 20_000;

export type ToolTallies = Map<string | null, Tally>;

/** What one stored row holds. */
export interface AgentTotals {
  readonly agentId: string;
  readonly byTool: ToolTallies;
  /** It has changed since it was stored. */
  isUnsaved: boolean;
}

/** One hub's running totals within one hour: by tool for each agent, and for all of them together. */
export class Rollup {
  private readonly hourMs: number;
  private readonly byAgent = new Map<string, AgentTotals>();
  private readonly ofAll = this.totalsOf(ALL_AGENTS);
  private tallies = 0;

  constructor(
    private readonly id: string,
    time: number,
  ) {
    this.hourMs = hourOf(time);
  }

  get unsaved(): AgentTotals[] {
    return [...this.byAgent.values()].filter(({ isUnsaved }) => isUnsaved);
  }

  takes(time: number): boolean {
    return hourOf(time) === this.hourMs && this.tallies < MAX_TALLIES;
  }

  add(call: CallRecord): void {
    this.addTo(this.totalsOf(call.agentId), call);
    this.addTo(this.ofAll, call);
  }

  row({ agentId, byTool }: AgentTotals): TotalsRow {
    return {
      hour: new Date(this.hourMs).toISOString(),
      agent_id: agentId,
      rollup_id: this.id,
      total: JSON.stringify([...byTool.values()].reduce(addTally, emptyTally())),
      by_tool: JSON.stringify([...byTool]),
    };
  }

  private totalsOf(agentId: string): AgentTotals {
    const known = this.byAgent.get(agentId);
    if (known) return known;
    const totals: AgentTotals = { agentId, byTool: new Map(), isUnsaved: false };
    this.byAgent.set(agentId, totals);
    return totals;
  }

  private addTo(totals: AgentTotals, call: CallRecord): void {
    const tool = call.isKnownTool ? call.tool : null;
    countCall(totals.byTool.get(tool) ?? this.newTally(totals.byTool, tool), call);
    totals.isUnsaved = true;
  }

  private newTally(byTool: ToolTallies, tool: string | null): Tally {
    this.tallies++;
    return tallyIn(byTool, tool);
  }
}

export function hourOf(time: number): number {
  return Math.floor(time / HOUR_MS) * HOUR_MS;
}
