import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallTally, CallTotals, CallTotalsQuery } from "../../domain/call-log.ts";
import { ALL_AGENTS, type CallRows } from "../../store/call-rows.ts";
import { addTally, emptyTally, type Tally, tallyIn, tallyView } from "../tally.ts";
import { HOUR_MS, hourOf, type ToolTallies } from "./rollup.ts";

/** Adds up the rollups of a period, an hour at a time. */
export async function sumCalls(rows: CallRows, query: CallTotalsQuery): Promise<CallTotals> {
  const endMs = query.to ? hourOf(Date.parse(query.to) - 1) + HOUR_MS : hourOf(Date.now()) + HOUR_MS;
  const from = new Date(query.from ? hourOf(Date.parse(query.from)) : endMs - 24 * HOUR_MS).toISOString();
  const to = new Date(endMs).toISOString();

  const byTool: ToolTallies = new Map();
  const byAgent = new Map<string, Tally>();
  const byTime = new Map<string, Tally>();
  for (const hour of await rows.hoursWithTotals(from, to)) {
    for (const { agent_id, total } of await rows.totalsByAgent(hour, query.agentId)) {
      const tally: Tally = JSON.parse(total);
      addTally(tallyIn(byAgent, agent_id), tally);
      addTally(tallyIn(byTime, hour), tally);
    }
    for (const { by_tool } of await rows.totalsByTool(hour, query.agentId ?? ALL_AGENTS)) {
      for (const [tool, tally] of JSON.parse(by_tool)) addTally(tallyIn(byTool, tool), tally);
    }
    await nextTurn();
  }
  return {
    from,
    to,
    total: tallyView([...byTime.values()].reduce(addTally, emptyTally())),
    byTool: [...byTool].map(([tool, tally]) => ({ tool, ...tallyView(tally) })).sort(busiestFirst),
    byAgent: [...byAgent].map(([agentId, tally]) => ({ agentId, ...tallyView(tally) })).sort(busiestFirst),
    byTime: [...byTime].map(([time, tally]) => ({ time, ...tallyView(tally) })),
  };
}

function busiestFirst(a: CallTally, b: CallTally): number {
  return b.calls - a.calls;
}
