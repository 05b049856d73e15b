import { Signal } from "../../src/domain/signal.ts";
import type { CallLog } from "../../src/oversight/call-log/call-log.ts";
import { CallRecord } from "../../src/oversight/call-record.ts";
import type { Caller } from "../../src/protocol/call.ts";

export const TRAFFIC = { agents: 20, tools: 200, servers: 10 };

/** What a hub that takes 25,000 calls a second has gathered each time that it stores calls, and totals. */
const CALLS_PER_SAVE = 25_000;
const CALLS_PER_TOTALS = 250_000;

const never = new Signal();
const callers = Array.from({ length: TRAFFIC.agents }, (_, index): Caller => {
  const id = String(index + 1);
  return { agentId: id, keyId: id, via: "mcp", capabilities: {}, cancelled: never, gone: never };
});
const tools = Array.from({ length: TRAFFIC.tools }, (_, index) => {
  const serverId = String(index % TRAFFIC.servers);
  return { serverId, name: `server${serverId}__tool_${index}` };
});

/** Every agent calls every tool, which gives batches the most names and rollups the most rows. */
export async function fill(log: CallLog, calls: number, startMs: number, spanMs: number): Promise<void> {
  const isSlow = spanMs > calls;
  for (let index = 1; index <= calls; index++) {
    const record = new CallRecord(anyOf(callers));
    const { name, serverId } = anyOf(tools);
    record.found(name, serverId);
    record.outcome = index % 10_000 === 0 ? "denied" : "ok";
    record.sentAt = 0;
    record.durationMs = 2000 ** Math.random();
    log.writer.add(record, Math.floor(startMs + (spanMs * index) / calls));
    if (index % CALLS_PER_SAVE === 0) await log.writer.save(isSlow || index % CALLS_PER_TOTALS === 0);
  }
  await log.writer.save(true);
}

function anyOf<Item>(items: Item[]): Item {
  return items[Math.floor(Math.random() * items.length)] as Item;
}
