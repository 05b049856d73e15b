import { Queue } from "../../src/domain/queue.ts";
import { play } from "./driver/play.ts";
import { complaintsAbout, readScenario } from "./driver/scenario.ts";
import { withHub } from "./hub.ts";
import { listen } from "./listen.ts";
import type { Suite } from "./suite.ts";
import { judge, type Verdict } from "./verdict.ts";

/** It includes the wait for the scenarios that come before. */
const DRIVER_TIMEOUT_MS = 240_000;

/** Plays a revision's client scenarios on one hub, one at a time, because some of them measure its timing. */
export function runClientSet(suite: Suite, revision: string, scenarios: string[]): Promise<Verdict[]> {
  return withHub(async (hub) => {
    const turns = new Queue();
    // The suite overlooks a driver that fails.
    const failures = new Map(scenarios.map((name) => [name, ["Driver: The suite did not start it."]]));
    const runner = await listen(async (request, response) => {
      const scenario = readScenario(new URL(request.url!, runner.url).searchParams);
      if (failures.delete(scenario.name)) {
        const error = await turns.run(() => play(scenario, hub)).catch((thrown) => thrown);
        failures.set(scenario.name, complaintsAbout(scenario, error));
      }
      response.end();
    });
    // The suite hands this to a shell, in this folder.
    const command = `"${process.execPath}" driver/hand-over.mjs ${runner.url}`;
    const args = ["--command", command, "--timeout", `${DRIVER_TIMEOUT_MS}`, "--requirements", revision];
    const run = await suite.run("client", args).finally(runner.close);
    return scenarios.map((scenario) => ({
      scenario,
      complaints: [...(failures.get(scenario) ?? []), ...judge(scenario, run).complaints],
    }));
  });
}
