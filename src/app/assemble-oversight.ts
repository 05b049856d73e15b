import type { Hub } from "../hub/hub.ts";
import { Approvals } from "../oversight/approvals.ts";
import { CallCounters } from "../oversight/call-counters.ts";
import { CallLog } from "../oversight/call-log/call-log.ts";
import { retentionOf } from "../oversight/call-log/retention.ts";
import { EventFeed } from "../oversight/event-feed.ts";
import { startTracing, type Tracing } from "../oversight/tracing.ts";
import { ApprovalRows } from "../store/approval-rows.ts";
import type { Foundation } from "./foundation.ts";

type Oversight = Pick<Hub, "events" | "callLog" | "callCounters" | "approvals"> & { tracing: Tracing | undefined };

/** It is built before the servers and so closed after them, which lets it record the calls that a stop cuts off. */
export async function assembleOversight({ database, bus, logger, defer }: Foundation): Promise<Oversight> {
  const tracing = await startTracing(process.env, logger);
  defer(() => tracing?.close());
  const callLog = CallLog.open(database, retentionOf(process.env), logger);
  defer(() => callLog.close());
  const events = new EventFeed(bus);
  const approvals = new Approvals(new ApprovalRows(database), bus, events, logger);
  defer(() => approvals.close());
  await approvals.start();
  return { events, callLog, callCounters: new CallCounters(), approvals, tracing };
}
