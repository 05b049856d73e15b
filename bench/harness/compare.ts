import { writeFile } from "node:fs/promises";
import { withDeadline } from "./deadline.ts";
import type { Comparison, Contender, Readings, Trial } from "./scenario.ts";
import type { Scope } from "./scope.ts";

export interface Options {
  runs: number;
  seconds: number;
  alone?: boolean;
  profile?: boolean;
}

export interface Outcome {
  contender: Contender;
  runs: Readings[];
  failure?: Error;
  profileFile?: string;
}

/** A contender on its way through a comparison. A failure takes it out, and the others carry on. */
class Entrant implements Outcome {
  readonly contender: Contender;
  readonly runs: Readings[] = [];
  failure?: Error;
  profileFile?: string;
  private readonly scope: Scope;
  private trial?: Trial;

  constructor(contender: Contender, scope: Scope) {
    this.contender = contender;
    this.scope = scope;
  }

  prepare(seconds: number): Promise<void> {
    return this.attempt(async () => {
      this.trial = await withDeadline(300 + seconds, this.contender.prepare(this.scope, seconds));
    });
  }

  run(): Promise<void> {
    return this.attempt(async () => {
      if (this.trial) this.runs.push(await this.trial.run());
    });
  }

  startProfile(): Promise<void> {
    return this.attempt(async () => this.trial?.gateway?.startProfile());
  }

  saveProfile(title: string): Promise<void> {
    return this.attempt(async () => {
      if (!this.trial?.gateway) return;
      const words = `${title} ${this.contender.name}`.toLowerCase().match(/\w+/g) ?? [];
      this.profileFile = `${words.join("-")}.cpuprofile`;
      await writeFile(this.profileFile, await this.trial.gateway.stopProfile());
    });
  }

  private async attempt(step: () => Promise<unknown>): Promise<void> {
    if (this.failure) return;
    try {
      await step();
    } catch (error) {
      this.failure = error as Error;
      await this.scope.close();
    }
  }
}

export function isToolyard({ role }: Contender): boolean {
  return role === "subject" || role === "baseline";
}

/** Contenders take turns run by run, so that a drift in the machine's speed touches them all alike. */
export async function compare(scope: Scope, comparison: Comparison, options: Options): Promise<Outcome[]> {
  const all = Array.isArray(comparison.contenders) ? comparison.contenders : await comparison.contenders(scope);
  const contenders = options.alone ? all.filter(isToolyard) : all;
  const entrants = contenders.map((contender) => new Entrant(contender, scope.child()));
  const profiled = options.profile ? entrants.filter(({ contender }) => isToolyard(contender)) : [];
  const runs = comparison.runsOnce ? 1 : options.runs;

  for (const entrant of entrants) await entrant.prepare(options.seconds);
  for (const entrant of profiled) await entrant.startProfile();
  for (let run = 0; run < runs; run++) {
    for (const entrant of entrants) await entrant.run();
  }
  for (const entrant of profiled) await entrant.saveProfile(comparison.title);
  return entrants;
}
