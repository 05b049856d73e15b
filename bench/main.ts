import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { compare, isToolyard, type Options } from "./harness/compare.ts";
import { formatTable, formatVerdict } from "./harness/report.ts";
import type { Scenario } from "./harness/scenario.ts";
import { Scope } from "./harness/scope.ts";
import { judge, type Verdict } from "./harness/verdicts.ts";
import { scenarios } from "./scenarios/index.ts";

function positiveNumber(text: string): number {
  const value = Number(text);
  if (!Number.isFinite(value) || value <= 0) throw new InvalidArgumentError("Give a number above 0.");
  return value;
}

function select(names: string[]): Scenario[] {
  if (names.includes("all")) return scenarios;
  return scenarios.filter(({ name, isLong }) => (names.length === 0 ? !isLong : names.includes(name)));
}

async function runScenario(root: Scope, scenario: Scenario, options: Options): Promise<Verdict[]> {
  if ("command" in scenario) {
    console.log(`\n${scenario.name}:`);
    const [program, ...args] = scenario.command;
    if (spawnSync(program, args, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
    return [];
  }
  const allVerdicts: Verdict[] = [];
  for (const comparison of scenario.comparisons) {
    console.log(`\n${scenario.name}: ${comparison.title}`);
    const outcomes = await root.within((scope) => compare(scope, comparison, options));
    const verdicts = judge(comparison.figures, outcomes);
    for (const line of formatTable(comparison.figures, outcomes)) console.log(`  ${line}`);
    const reported = comparison.reportsOnlyMisses ? verdicts.filter(({ isMet }) => isMet === false) : verdicts;
    for (const verdict of reported) console.log(`  → ${formatVerdict(verdict)}`);
    // A missed target may be a busy machine. A wrong reply or a crash is a fault.
    if (outcomes.some(({ contender, failure }) => failure && isToolyard(contender))) process.exitCode = 1;
    allVerdicts.push(...verdicts);
  }
  return allVerdicts;
}

async function runBenchmark(names: string[], options: Options): Promise<void> {
  const root = new Scope();
  process.on("SIGINT", () => root.close().finally(() => process.exit(130)));

  console.log(`Node ${process.version} on ${availableParallelism()} cores, shared by client, gateway and server.`);
  console.log(
    `Medians of ${options.runs} × ${options.seconds} s after warm-up. CPU is the gateway's own, per request.`,
  );
  const verdicts: Verdict[] = [];
  for (const scenario of select(names)) verdicts.push(...(await runScenario(root, scenario, options)));

  const judged = verdicts.filter(({ isMet }) => isMet !== undefined);
  const met = judged.filter(({ isMet }) => isMet);
  if (judged.length > 0) console.log(`\nTargets met: ${met.length} of the ${judged.length} judged.`);
  if (process.exitCode) console.log("Toolyard failed in at least one table above.");
}

const longNames = scenarios.filter(({ isLong }) => isLong).map(({ name }) => name);
const scenarioArgument = new Argument("[scenarios...]", `by default, all but ${longNames.join(", ")}`);

await new Command("npm run bench --")
  .description("Measures Toolyard beside a bare relay and three other MCP gateways.")
  .addArgument(scenarioArgument.choices([...scenarios.map(({ name }) => name), "all"]))
  .option("--runs <count>", "runs to take the median of", positiveNumber, 3)
  .option("--seconds <length>", "length of a run", positiveNumber, 2)
  .option("--alone", "run Toolyard only")
  .addOption(
    new Option("--profile", "write V8 CPU profiles of the hub under load; implies --alone").implies({ alone: true }),
  )
  .action(runBenchmark)
  .parseAsync();
