import type { MeasuredProcess } from "./process.ts";
import type { Scope } from "./scope.ts";

/** What can be picked on the command line. */
export type Scenario = {
  name: string;
  /** Left out unless it is named, or `all` is. */
  isLong?: boolean;
} & ({ comparisons: Comparison[] } | { command: Command });

/** A program that prints a report of its own. It runs in the project's folder. */
export type Command = [program: string, ...args: string[]];

/** One table of the report: a row per contender, a column per figure. */
export interface Comparison {
  title: string;
  /** A function, where they share something that has to be started first. */
  contenders: Contender[] | ((scope: Scope) => Promise<Contender[]>);
  figures: Figure[];
  /** For work so long that one run of it is enough, whatever the options say. */
  runsOnce?: boolean;
  /** For a table so long that a line for each target met would bury the others. */
  reportsOnlyMisses?: boolean;
}

/** A `subject` is held to the targets. A `baseline` is Toolyard too, set up in the way that subjects are compared to. */
export type Role = "subject" | "baseline" | "peer" | "relay";

export interface Contender {
  name: string;
  role: Role;
  /** Starts what the runs need and warms it up. `seconds` is the length of one run. */
  prepare(scope: Scope, seconds: number): Promise<Trial>;
}

export interface Trial {
  run(): Promise<Readings>;
  /** The process that `--profile` records. */
  gateway?: MeasuredProcess;
}

/** Values by their figure's key. */
export type Readings = Record<string, number>;

export interface Figure {
  key: string;
  label: string;
  higherIsBetter?: boolean;
  target?: Target;
}

export type Target =
  | { limit: number }
  | { timesBestPeer: number }
  /** `key` names the baseline's figure, if that is another than the subject's. */
  | { timesBaseline: number; key?: string };

/** Thrown by a contender that lacks the feature, as opposed to one that fails at it. */
export class Unsupported extends Error {}
