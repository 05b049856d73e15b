import { createRequire } from "node:module";
import { searchModeTable } from "../../src/hub/search-mode.ts";
import { toText } from "../../src/protocol/raw-json.ts";
import { ToolIndex } from "../../src/search/tool-index.ts";
import { reportFirstSearch } from "./first-search.ts";
import { listRealTools, type RealTool } from "./real-tools.ts";
import { type LabelledRequest, readRequests } from "./requests.ts";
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

/** The tool list of an agent in search mode. Nothing is called, so the table needs no search or rules behind it. */
function searchModeTokens(): number {
  const { sections } = searchModeTable(undefined as never, undefined as never);
  return countTokens(`{"tools":[${toText(sections.tools.write("modern"))}]}`);
}

function reportTokens(tools: readonly RealTool[], requests: readonly LabelledRequest[], search: Search): void {
  const wholeList = tokensOf(tools);
  const twoTools = searchModeTokens();
  const costs = requests.map(({ query }) => twoTools + tokensOf(search(query)));
  const mean = costs.reduce((total, cost) => total + cost) / costs.length;
  const rowOf = (tokens: number): object => ({ tokens: Math.round(tokens), saved: percent(1 - tokens / wholeList) });
  console.table({
    [`all ${tools.length} tools`]: rowOf(wholeList),
    "the two tools": rowOf(twoTools),
    "and one search, mean": rowOf(mean),
    "and one search, worst": rowOf(Math.max(...costs)),
  });
  const cheap = costs.filter((cost) => cost <= wholeList / 10);
  console.log(`${percent(cheap.length / costs.length)} of searches save at least 90%`);
}

const tools = await listRealTools();
const index = await ToolIndex.build(tools);
const search: Search = (query) => index.search(query, 5, () => true);
// The held-out set is scored only on demand, so that tuning does not steer by it.
const set = process.argv[2] ?? "tuning";
const requests = readRequests(set);
const ratesOf = (ranking: Search): object => ({
  first: hitRate(requests, ranking, 1),
  "in first five": hitRate(requests, ranking, 5),
});

console.log(`${requests.length} ${set} requests`);
console.table({ Toolyard: ratesOf(search), "default MiniSearch": ratesOf(plainMiniSearch(tools)) });
reportTokens(tools, requests, search);
await reportSpeed(tools, requests);
await reportFirstSearch();
