import { setTimeout as sleep } from "node:timers/promises";
import { AnswerCountingClient } from "../support/answer-counting-client.ts";
import { FakeServer, KINDS } from "../support/fake-server.ts";
import { cpuMs } from "../support/processes.ts";
import { Dice } from "./dice.ts";
import type { Figure, Findings } from "./findings.ts";
import { FAULTS, Victim } from "./victim.ts";
import { WatchedHub } from "./watched-hub.ts";

export interface StormOptions {
  seed: string;
  servers: number;
  callers: number;
  seconds: number;
  readTimeoutSeconds: number;
  longestFreezeMs: number;
}

const WARM_UP_SHARE = 0.2;
const TROUBLEMAKERS = 3;
const ADMINS = 2;
const NO_ANSWER_MS = 120_000;

/** Calls servers while they are killed, frozen, restarted, edited, toggled and refreshed at random. */
export async function storm(options: StormOptions): Promise<Findings> {
  const hub = new WatchedHub();
  const fakes = await Promise.all(
    Array.from({ length: options.servers }, (_, index) => FakeServer.start(KINDS[index % KINDS.length])),
  );
  try {
    return await new Storm(await hub.start(), options).run(fakes);
  } finally {
    await hub.stop("SIGKILL");
    await Promise.all([hub.dispose(), ...fakes.map((fake) => fake.dispose())]);
  }
}

class Storm {
  private readonly victims: Victim[] = [];
  private readonly clients: AnswerCountingClient[] = [];
  private readonly violations: string[] = [];
  private readonly succeeded = new Set<string>();
  private readonly counts = { calls: 0, faults: 0, changes: 0 };
  private endsAt = 0;

  constructor(
    private readonly hub: WatchedHub,
    private readonly options: StormOptions,
  ) {}

  async run(fakes: FakeServer[]): Promise<Findings> {
    const { hub, violations, victims, counts } = this;
    const atRest = await hub.holdings();
    await this.setUp(fakes);
    await this.rage("warm-up", WARM_UP_SHARE);
    const warm = await hub.holdings();
    await this.rage("storm", 1 - WARM_UP_SHARE);
    const end = await hub.holdings();
    const usedMs = cpuMs(hub.process.pid!);
    this.countRuns();
    for (const { path } of victims) await hub.api("DELETE", path);
    violations.push(...(await hub.leftovers(atRest, fakes)));

    const growth = (kind: "live" | "resident") => (100 * (end[kind] - warm[kind])) / warm[kind];
    const recoveries = victims.flatMap(({ recoveryMs }) => recoveryMs).sort((a, b) => a - b);
    const figures: Figure[] = [
      { name: "Calls", value: counts.calls, unit: "" },
      { name: "Calls that succeeded", value: this.succeeded.size, unit: "" },
      { name: "The hub's processor time", value: usedMs, unit: "ms" },
      { name: "Faults", value: counts.faults, unit: "" },
      { name: "Edits and refreshes", value: counts.changes, unit: "" },
      { name: "Crashes of stdio servers", value: recoveries.length, unit: "" },
      {
        name: "Median recovery, beyond the server's own start",
        value: recoveries[recoveries.length >> 1] ?? 0,
        unit: "ms",
      },
      {
        name: "Slowest recovery, beyond the server's own start",
        value: recoveries.at(-1) ?? 0,
        unit: "ms",
        limit: 1000,
      },
      {
        name: "Resident memory after warm-up, without V8's young generation",
        value: warm.resident / 2 ** 20,
        unit: "MiB",
      },
      { name: "Growth of resident memory", value: growth("resident"), unit: "%", limit: 10 },
      { name: "Growth of live objects", value: growth("live"), unit: "%", limit: 10 },
    ];
    return { violations, figures };
  }

  private async setUp(fakes: FakeServer[]) {
    const { hub, options } = this;
    const { readTimeoutSeconds } = options;
    const agents = [await hub.addAgent("one", ["*"]), await hub.addAgent("two", ["*"])];
    for (const [index, fake] of fakes.entries()) {
      const { id, name } = await hub.addServer({ name: `s${index}`, ...fake.settings, readTimeoutSeconds });
      this.victims.push(new Victim(hub, agents[0]!.id, fake, name, `/mcp/servers/${id}`));
    }
    for (let index = 0; index < options.callers; index++) {
      const client = new AnswerCountingClient(hub.url, agents[index % 2]!.key);
      if (index % 4 < 2) await client.initialize();
      this.clients.push(client);
    }
  }

  private async rage(phase: string, share: number) {
    this.endsAt = Date.now() + this.options.seconds * 1000 * share;
    const repeat = async (actor: string, step: (dice: Dice, label: string) => Promise<void>) => {
      const dice = new Dice(`${this.options.seed} ${phase} ${actor}`);
      for (let count = 0; Date.now() < this.endsAt; count++) await step(dice, `${phase}-${actor}-${count}`);
    };
    await Promise.all([
      ...this.clients.map((client, index) => repeat(`caller${index}`, (dice, id) => this.call(client, dice, id))),
      ...Array.from({ length: TROUBLEMAKERS }, (_, index) => repeat(`fault${index}`, (dice) => this.harm(dice))),
      ...Array.from({ length: ADMINS }, (_, index) =>
        repeat(`admin${index}`, (dice, label) => this.change(dice, label)),
      ),
    ]);
  }

  private async call(client: AnswerCountingClient, dice: Dice, id: string) {
    const victim = dice.pick(this.victims);
    // Otherwise all callers would soon be waiting for a frozen server, and the others would have no load.
    if (victim.isOut && dice.below(20) > 0) return sleep(1);
    const params = { name: `${victim.name}__act`, arguments: { id, sleepMs: dice.below(100) } };
    const startedAt = Date.now();
    this.counts.calls++;
    const reply = await client.request("tools/call", params, AbortSignal.timeout(NO_ANSWER_MS)).catch(String);
    const blame = (what: string) =>
      void this.violations.push(`${id} to ${victim.name} ${what}: ${JSON.stringify(reply)}`);
    if (typeof reply === "string" || reply.answers.length !== 1) return blame("did not get one answer");
    const [{ id: answerId, result }] = reply.answers;
    if (answerId !== reply.id) return blame("got another's answer");
    if (!result || result.isError)
      return victim.wasOutSince(startedAt) ? undefined : blame("failed for no fault of its server");
    if (result.structuredContent.id !== id) return blame("got another's result");
    this.succeeded.add(id);
  }

  private async harm(dice: Dice) {
    await sleep(dice.below(1000));
    const [victim, fault] = [dice.pick(this.victims), dice.pick(FAULTS)];
    if (victim.isOut) return;
    this.counts.faults++;
    if (!(await victim.suffer(fault, dice, this.options.longestFreezeMs)))
      this.violations.push(`${victim.name} did not recover from a ${fault}`);
  }

  private async change(dice: Dice, label: string) {
    await sleep(dice.below(1000));
    const victim = dice.pick(this.victims);
    const startedAt = Date.now();
    this.counts.changes++;
    const edit = dice.pick([
      undefined,
      undefined,
      victim.fake.labelled(label),
      victim.fake.labelled(label),
      { description: label },
    ]);
    const { code, msg } = await (edit
      ? this.hub.request("PUT", victim.path, edit)
      : this.hub.request("POST", `${victim.path}/refresh`));
    const isExcused = [409, 422].includes(code) && victim.wasOutSince(startedAt);
    if (code !== 200 && !isExcused) this.violations.push(`${label} on ${victim.name} got ${code}: ${msg}`);
  }

  private countRuns() {
    const ran = new Set<unknown>();
    for (const { detail: id } of this.victims.flatMap(({ fake }) => fake.journal("call"))) {
      if (id !== undefined && ran.has(id)) this.violations.push(`${id} ran twice`);
      ran.add(id);
    }
    for (const id of this.succeeded) if (!ran.has(id)) this.violations.push(`${id} succeeded and never ran`);
    if (this.succeeded.size === 0) this.violations.push("No call succeeded");
  }
}
