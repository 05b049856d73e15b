import { fileURLToPath } from "node:url";
import type { FakeServer } from "../support/fake-server.ts";
import { TestHub, TOOLYARD } from "../support/hub.ts";
import { connectionsTo, descendantsOf, processesNaming } from "../support/processes.ts";
import { comesTrue } from "./findings.ts";

const SELF_REPORT = fileURLToPath(new URL("../fixtures/self-report.cjs", import.meta.url));
const SETTLE_MS = 20_000;

interface Holdings {
  /** Bytes of objects and buffers that a collection has left. */
  live: number;
  /** Resident bytes, without V8's young generation. */
  resident: number;
  timers: number;
}

/** A hub that can be asked what it is holding on to. */
export class WatchedHub extends TestHub {
  constructor() {
    super({ command: [process.execPath, "--expose-gc", "-r", SELF_REPORT, TOOLYARD] });
  }

  async holdings(): Promise<Holdings> {
    const from = this.output.length;
    const report = () => /self-report (.*)\n/.exec(this.output.slice(from))?.[1];
    this.process.kill("SIGUSR2");
    if (!(await comesTrue(report))) throw new Error(`The hub does not report. ${this.output}`);
    return JSON.parse(report()!);
  }

  /** What it has not let go of, now that it has no servers. This stops it. */
  async leftovers(atRest: Holdings, fakes: FakeServer[]) {
    const children = () =>
      descendantsOf(this.process.pid!).filter((pid) => !processesNaming("toolyard-watchdog").includes(pid));
    const isClear = ({ transport, port }: FakeServer) => transport === "stdio" || connectionsTo(port) === 0;
    const rules = {
      "A process is left over": () =>
        children().length === 0 && fakes.every((fake) => fake.transport !== "stdio" || fake.processes().length === 0),
      "A socket is left over": () => fakes.every(isClear),
      "A timer is left over": async () => (await this.holdings()).timers <= atRest.timers,
    };
    const broken = [];
    for (const [violation, holds] of Object.entries(rules))
      if (!(await comesTrue(holds, SETTLE_MS))) broken.push(violation);
    this.process.kill("SIGTERM");
    if (!(await comesTrue(() => this.process.exitCode === 0, SETTLE_MS))) broken.push("The hub does not exit cleanly");
    return broken;
  }
}
