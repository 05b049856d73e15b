import { setTimeout as sleep } from "node:timers/promises";
import type { FakeServer } from "../support/fake-server.ts";
import type { TestHub } from "../support/hub.ts";
import type { Dice } from "./dice.ts";
import { comesTrue } from "./findings.ts";

export const FAULTS = ["kill", "kill", "restart", "freeze", "toggle"] as const;

/** One server of the storm, and the times during which it may fail calls. */
export class Victim {
  /** For each crash of a stdio server, how much longer than its own start it took to serve again. */
  readonly recoveryMs: number[] = [];
  private outUntil = 0;

  constructor(
    private readonly hub: TestHub,
    private readonly agentId: string,
    readonly fake: FakeServer,
    readonly name: string,
    readonly path: string,
  ) {}

  get isOut() {
    return this.outUntil === Number.POSITIVE_INFINITY;
  }

  wasOutSince(time: number) {
    return this.outUntil >= time;
  }

  /** The outage lasts until a call works again. Says whether one did. */
  async suffer(fault: (typeof FAULTS)[number], dice: Dice, longestFreezeMs: number) {
    this.outUntil = Number.POSITIVE_INFINITY;
    if (fault === "freeze") await this.freeze(dice.below(4) === 0 ? longestFreezeMs : dice.below(2000));
    else if (fault === "toggle") await this.toggle(dice.below(1000));
    else if (this.fake.transport === "stdio") await this.crash();
    else await this.takeDown(fault === "kill" ? dice.below(3000) : 0);
    const hasRecovered = await comesTrue(() => this.servingPid());
    this.outUntil = Date.now();
    return hasRecovered;
  }

  private async freeze(ms: number) {
    this.fake.signal("SIGSTOP");
    await sleep(ms);
    this.fake.signal("SIGCONT");
  }

  private async toggle(ms: number) {
    await this.hub.api("PUT", `${this.path}/toggle?enabled=false`);
    await sleep(ms);
    await this.hub.api("PUT", `${this.path}/toggle?enabled=true`);
  }

  private async takeDown(ms: number) {
    await this.fake.kill();
    await sleep(ms);
    await this.fake.listen();
  }

  private async crash() {
    const killed = this.fake.signal("SIGKILL");
    const killedAt = Date.now();
    let pid: number | undefined;
    await comesTrue(async () => {
      pid = await this.servingPid();
      return pid && !killed.includes(pid);
    });
    const servedAt = Date.now();
    const own = this.fake.journal().filter((entry) => entry.pid === pid);
    const ownStartMs = (own.find(({ event }) => event === "greeting")?.time ?? 0) - Number(own[0]?.detail ?? 0);
    this.recoveryMs.push(servedAt - killedAt - ownStartMs);
  }

  private async servingPid(): Promise<number | undefined> {
    const { data } = await this.hub.request("POST", `/agents/${this.agentId}/tools/${this.name}__act/call`, {});
    return data?.structuredContent?.pid;
  }
}
