import { monitorEventLoopDelay } from "node:perf_hooks";
import { ToolIndex } from "../../src/search/tool-index.ts";
import type { RealTool } from "./real-tools.ts";
import type { LabelledRequest } from "./requests.ts";

const TOOL_COUNT = 10_000;
const REPEATS = 200;

/** Times a build and searches over copies of the real tools, each copy on servers of its own. */
export async function reportSpeed(realTools: readonly RealTool[], requests: readonly LabelledRequest[]): Promise<void> {
  const copies = Array.from({ length: Math.ceil(TOOL_COUNT / realTools.length) }, (_, copy) =>
    realTools.map((tool) => ({ ...tool, server: `${tool.server}-${copy}` })),
  );
  const index = await timedBuild(copies.flat().slice(0, TOOL_COUNT));
  const queries = requests.map(({ query }) => query);
  const repeated = (query: string): string[] => Array(REPEATS).fill(query);
  const kinds = {
    requests: queries,
    "common words": repeated("get list create update delete search file page name type id text error request string"),
    "long queries": queries.map((_, start) => [...queries.slice(start), ...queries].join(" ")),
    "unknown words": repeated("qwertyuiopasdfghjklz xcvbnmqwertyuiop ".repeat(10)),
  };
  const rows = Object.entries(kinds).map(([kind, members]) => {
    const times = members.map((query) => millisecondsOf(() => index.search(query, 5, () => true)));
    times.sort((first, second) => first - second);
    const at = (share: number): string | undefined => times[Math.floor(share * times.length)]?.toFixed(2);
    return { kind, "median ms": at(0.5), "p99 ms": at(0.99) };
  });
  console.table(rows);
}

async function timedBuild(tools: readonly RealTool[]): Promise<ToolIndex<RealTool>> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const start = performance.now();
  const index = await ToolIndex.build(tools);
  const elapsed = (performance.now() - start).toFixed(0);
  delay.disable();
  console.log(`Built ${tools.length} tools in ${elapsed} ms; longest pause ${(delay.max / 1e6).toFixed(0)} ms`);
  return index;
}

function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}
