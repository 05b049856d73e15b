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
    const times = members.map((query) => cpuMillisecondsOf(() => index.search(query, 5, () => true)));
    times.sort((first, second) => first - second);
    const at = (share: number): string | undefined => times[Math.floor(share * times.length)]?.toFixed(2);
    return { kind, "median CPU ms": at(0.5), "p99 CPU ms": at(0.99) };
  });
  console.table(rows);
}

async function timedBuild(tools: readonly RealTool[]): Promise<ToolIndex<RealTool>> {
  const start = cpuMilliseconds();
  const index = await ToolIndex.build(tools);
  console.log(`Built ${tools.length} tools in ${(cpuMilliseconds() - start).toFixed(0)} ms of CPU`);
  return index;
}

function cpuMillisecondsOf(work: () => unknown): number {
  const start = cpuMilliseconds();
  work();
  return cpuMilliseconds() - start;
}

/** Of all the process's threads. Unlike elapsed time, it leaves out waiting for a core. */
function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
