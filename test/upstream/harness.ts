import { randomUUID } from "node:crypto";
import { test as base, vi } from "vitest";
import { AnswerCountingClient } from "../support/answer-counting-client.ts";
import { FakeServer } from "../support/fake-server.ts";
import { type HubOptions, TestHub } from "../support/hub.ts";
import { connectionsTo } from "../support/processes.ts";

// Each test starts several processes, and many wait for the hub's own clocks.
vi.setConfig({ testTimeout: 180_000 });

type FakeOptions = Parameters<typeof FakeServer.start>[0];

export const eventually = <Value>(check: () => Value | Promise<Value>, timeout = 40_000) =>
  vi.waitFor(check, { timeout, interval: 50 });

export const uniqueName = () => `s${randomUUID().slice(0, 8)}`;

/** A fake server in a hub, with an agent that is bound to it alone. */
export class Hosted {
  constructor(
    readonly hub: TestHub,
    readonly fake: FakeServer,
    readonly name: string,
    readonly path: string,
    readonly agent: { id: string; key: string },
  ) {}

  /** Gives the whole result of the tool `act`. */
  call(args: object = {}, agent = this.agent) {
    return this.hub.call(agent.id, `${this.name}__act`, args);
  }

  /** Gives what the server reports of the call, and throws if that failed. */
  async act(args: object = {}, agent = this.agent) {
    const result = await this.call(args, agent);
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  }

  /** Starts a call, and resolves once the server is working on it. It goes on when `finish` is called. */
  async hold(agent = this.agent) {
    const id = uniqueName();
    const result = this.call({ id, until: id }, agent);
    result.catch(() => {});
    await eventually(() => this.fake.runs(id) > 0 || Promise.reject(new Error("The call has not arrived.")));
    const finish = () => {
      this.fake.open(id);
      return result;
    };
    return { id, result, finish };
  }

  /** A call whose caller leaves when `signal` aborts. */
  callUntil(signal: AbortSignal, args: object) {
    const params = { name: `${this.name}__act`, arguments: args };
    return new AnswerCountingClient(this.hub.url, this.agent.key).request("tools/call", params, signal).catch(String);
  }

  view() {
    return this.hub.api("GET", this.path);
  }

  /** Changes with every new connection. */
  async connectedAt(): Promise<string> {
    return (await this.view()).lastConnectedTime;
  }

  edit(changes: object, query = "") {
    return this.hub.request("PUT", `${this.path}${query}`, changes);
  }

  toggle(enabled: boolean) {
    return this.hub.api("PUT", `${this.path}/toggle?enabled=${enabled}`);
  }

  async logs(): Promise<string> {
    return (await this.hub.api("GET", `${this.path}/logs`)).map(({ message }: any) => message).join("\n");
  }

  tools(): Promise<any[]> {
    return this.hub.api("GET", `${this.path}/tools`);
  }

  reaches(status: string) {
    return eventually(async () => {
      const view = await this.view();
      if (view.lastStatus !== status) throw new Error(`${view.lastStatus}, not ${status}: ${view.lastError}`);
      return view;
    });
  }

  /** The processes or sockets that the hub has for it. */
  held() {
    return this.fake.transport === "stdio" ? this.fake.processes().length : connectionsTo(this.fake.port);
  }
}

/** Makes what one test needs, and removes it afterwards. */
class Yard {
  private readonly cleanUps: (() => unknown)[] = [];

  constructor(private readonly sharedHub: TestHub) {}

  async ownHub(options?: HubOptions) {
    const hub = await TestHub.start(options);
    this.cleanUps.push(() => hub.dispose());
    return hub;
  }

  async fake(options?: FakeOptions) {
    const fake = await FakeServer.start(options);
    this.cleanUps.unshift(() => fake.dispose());
    return fake;
  }

  /** The server need not connect. */
  async host(options: FakeOptions | FakeServer = {}, settings: object = {}, hub = this.sharedHub) {
    const fake = options instanceof FakeServer ? options : await this.fake(options);
    const name = uniqueName();
    const { id } = await hub.api("POST", "/mcp/servers", { name, ...fake.settings, ...settings });
    const path = `/mcp/servers/${id}`;
    if (hub === this.sharedHub) this.cleanUps.push(() => hub.request("DELETE", path));
    return new Hosted(hub, fake, name, path, await hub.addAgent(name, [`${name}__*`]));
  }

  async close() {
    for (const cleanUp of this.cleanUps.reverse()) await cleanUp();
  }
}

export const test = base.extend<{ hub: TestHub; yard: Yard }>({
  hub: [
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const hub = await TestHub.start();
      await use(hub);
      await hub.dispose();
    },
    { scope: "file" },
  ],
  yard: async ({ hub }, use) => {
    const yard = new Yard(hub);
    await use(yard);
    await yard.close();
  },
});
