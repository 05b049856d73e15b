import { createRequire } from "node:module";
import { ToolIndex } from "../../src/search/tool-index.ts";
import { listRealTools, type RealTool } from "./real-tools.ts";
import { isHeldOut, type LabelledRequest, readRequests } from "./requests.ts";
import { reportSpeed } from "./speed.ts";

type Search = (query: string) => RealTool[];

// Required by name, so that the project type-checks without this folder's packages.
const require = createRequire(import.meta.url);
const { countTokens }: { countTokens(text: string): number } = require("gpt-tokenizer/encoding/o200k_base");
const MiniSearch: new (options: {
  fields: string[];
}) => {
  addAll(documents: object[]): void;
  search(query: string): { id: number }[];
} = require("minisearch");

/** Stands in for `search_tools` and `call_tool`, generously. */
const SEARCH_MODE_TOOLS_TOKENS = 300;

function plainMiniSearch(tools: readonly RealTool[]): Search {
  const index = new MiniSearch({ fields: ["name", "description"] });
  index.addAll(tools.map(({ definition, description }, id) => ({ id, name: definition.name, description })));
  return (query) => index.search(query).flatMap(({ id }) => tools[id] ?? []);
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function hitRate(requests: readonly LabelledRequest[], search: Search, places: number): string {
  const hits = requests.filter(({ query, tools }) =>
    search(query)
      .slice(0, places)
      .some(({ definition }) => tools.includes(definition.name)),
  );
  return percent(hits.length / requests.length);
}

function tokensOf(tools: readonly RealTool[]): number {
  return countTokens(JSON.stringify({ tools: tools.map(({ definition }) => definition) }));
}

function reportTokens(tools: readonly RealTool[], requests: readonly LabelledRequest[], search: Search): void {
  const wholeList = tokensOf(tools);
  const costs = requests.map(({ query }) => SEARCH_MODE_TOOLS_TOKENS + tokensOf(search(query)));
  const mean = costs.reduce((total, cost) => total + cost) / costs.length;
  const rowOf = (tokens: number): object => ({ tokens: Math.round(tokens), saved: percent(1 - tokens / wholeList) });
  console.table({
    [`all ${tools.length} tools`]: rowOf(wholeList),
    "search mode, mean": rowOf(mean),
    "search mode, worst": rowOf(Math.max(...costs)),
  });
  const cheap = costs.filter((cost) => cost <= wholeList / 10);
  console.log(`${percent(cheap.length / costs.length)} of searches save at least 90%`);
}

const tools = await listRealTools();
const index = await ToolIndex.build(tools);
const search: Search = (query) => index.search(query, 5, () => true);
const baseline = plainMiniSearch(tools);
const requests = readRequests("requests.yaml");
const sets = {
  "tuning half": requests.filter((request) => !isHeldOut(request)),
  "further tuning": readRequests("tuning-requests.yaml"),
  "held-out half": requests.filter(isHeldOut),
};

console.table(
  Object.entries(sets).map(([set, members]) => ({
    set,
    requests: members.length,
    "in first five": hitRate(members, search, 5),
    first: hitRate(members, search, 1),
    "MiniSearch, in first five": hitRate(members, baseline, 5),
  })),
);
reportTokens(tools, requests, search);
await reportSpeed(tools, requests);
