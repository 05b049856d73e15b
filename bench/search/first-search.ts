import { serverPrefix } from "../gateways/gateway.ts";
import { startSimpleHub } from "../gateways/toolyard.ts";
import { costOf } from "../harness/cost.ts";
import { megabyte } from "../harness/memory.ts";
import { Scope } from "../harness/scope.ts";
import { smallCall } from "../scenarios/operations.ts";
import { stdioUpstream } from "../upstream/upstream.ts";

const TOOL_COUNTS = [1000, 10_000];
const LATER_SEARCHES = 200;

/** Times searches through the built hub: the first, which makes the index while calls go on, and later ones. */
export async function reportFirstSearch(): Promise<void> {
  const rows = [];
  for (const toolCount of TOOL_COUNTS) rows.push(await new Scope().within((scope) => measure(scope, toolCount)));
  console.table(rows);
}

async function measure(scope: Scope, toolCount: number): Promise<object> {
  const { hub, agent } = await startSimpleHub(scope, stdioUpstream(toolCount));
  const call = smallCall(await agent.connect("2025-11-25"), serverPrefix);
  const searcher = await (await hub.addAgent("searcher", ["*"], { toolMode: "search" })).connect("2025-11-25");
  const search = async (): Promise<void> => {
    const result = await searcher.callTool("search_tools", '{"query":"read the text of a file"}');
    if (!result.content?.[0]?.text?.includes("read_text")) throw new Error(`wrong result: ${JSON.stringify(result)}`);
  };
  await call(0);
  const heapBefore = await hub.process.collectGarbage();

  let isIndexed = false;
  let stallMs = 0;
  const callMeanwhile = async (): Promise<void> => {
    for (let serial = 1; !isIndexed; serial++) {
      const start = performance.now();
      await call(serial);
      stallMs = Math.max(stallMs, performance.now() - start);
    }
  };
  const [first] = await Promise.all([costOf(hub.process, search).finally(() => (isIndexed = true)), callMeanwhile()]);
  const later = await costOf(hub.process, async () => {
    for (let count = 0; count < LATER_SEARCHES; count++) await search();
  });
  return {
    tools: toolCount,
    "first search, CPU ms": Math.round(first.cpuMs),
    "slowest call meanwhile, ms": Math.round(stallMs),
    "later search, CPU ms": (later.cpuMs / LATER_SEARCHES).toFixed(1),
    "heap growth, MB": (((await hub.process.collectGarbage()) - heapBefore) / megabyte).toFixed(1),
  };
}
