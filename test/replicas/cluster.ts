import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { ScriptedModel, type Step } from "../chat/support/scripted-model.ts";
import { type Mode, Stage, until } from "../gateway/puppet.ts";
import { WireClient } from "../gateway/wire-client.ts";
import type { Era } from "../support/clients.ts";
import { TestHub } from "../support/hub.ts";
import { startNginx } from "../support/nginx.ts";
import { Postgres, SETUP_MS } from "../support/postgres.ts";
import { freePort } from "../support/real-servers.ts";

export const SECRET_KEY = "the secret key that all replicas share";

/** Three replicas that start together on an empty PostgreSQL, behind nginx. `hub` stands for the balancer. */
export class Cluster extends Stage {
  postgres!: Postgres;
  databaseUrl = "";
  replicas: TestHub[] = [];
  private readonly ports: number[] = [];

  /** For all the tests of a file. */
  static shared() {
    const cluster = new Cluster();
    beforeAll(() => cluster.start(), SETUP_MS);
    afterEach(() => {
      for (const { process, output } of cluster.replicas) expect(process.exitCode ?? 0, output).toBe(0);
    });
    afterAll(async () => {
      await Promise.all(cluster.replicas.map((replica) => replica.stop("SIGKILL").then(() => replica.dispose())));
      await cluster.close();
    });
    return cluster;
  }

  get env() {
    return { TOOLYARD_DATABASE_URL: this.databaseUrl, TOOLYARD_SECRET_KEY: SECRET_KEY };
  }

  /** Waits until all three are there and agree on the home. */
  roles() {
    return until(async () => {
      const views = await Promise.all(this.replicas.map((replica) => replica.api("GET", "/system")));
      for (const { replicas } of views) expect(replicas).toEqual(views[0].replicas);
      expect(views[0].replicas).toHaveLength(3);
      const { name } = views[0].replicas.find(({ isHome }) => isHome);
      const home = this.replicas[this.ports.indexOf(Number(name.split(":").at(-1)))]!;
      const [second, third] = this.replicas.filter((replica) => replica !== home);
      return { home, second: second!, third: third! };
    });
  }

  /** Ends a replica's lasting connection, and lets nobody make a new one until the function that it gives is called. */
  async cutOff(replica: TestHub) {
    const { replicas } = await replica.api("GET", "/system");
    const { id } = replicas.find(({ name }) => name.endsWith(`:${new URL(replica.url).port}`));
    const database = new URL(this.databaseUrl).pathname.slice(1);
    const allow = (isAllowed: boolean) =>
      this.postgres.query(`alter database ${database} allow_connections ${isAllowed}`);
    await allow(false);
    await this.postgres.query(
      `select pg_terminate_backend(pid, 10000) from pg_stat_activity where application_name = 'toolyard replica ${id}'`,
    );
    return () => allow(true);
  }

  /** A puppet with an agent, and a client of it whose requests go wherever `route.url` points at the time. */
  async scene(era: Era, mode: Mode = { era: "legacy" }, transport = "stdio", settings: object = {}) {
    const puppet = await this.puppet(mode, transport, settings);
    const agent = await this.agent(puppet);
    const route = { url: this.hub.url };
    const client = await WireClient.start(route, agent.key, era);
    this.defer(() => client.close());
    const at = ({ url }: TestHub) => {
      route.url = url;
      return client;
    };
    return { puppet, agent, client, at };
  }

  /** Starts a chat turn on a replica, and resolves when the model has been asked. `turn` gives the reply's envelope. */
  async chat(replica: TestHub, ...steps: Step[]) {
    const model = new ScriptedModel();
    await model.start();
    this.defer(() => model.stop());
    model.play(...steps);
    const name = `chatter ${new URL(model.url).port}`;
    const provider = await replica.api("POST", "/providers", {
      name,
      type: "anthropic",
      baseUrl: model.url,
      apiKey: "key",
    });
    const agent = await replica.addAgent(name, ["current_time"], { providerId: provider.id, modelName: "m" });
    const turn = replica.request("POST", `/agents/${agent.id}/chat`, { message: "Go" });
    await until(() => expect(model.seen).toHaveLength(1));
    return { turn };
  }

  private async start() {
    // The balancer has no process to stop.
    this.hub.stop = async () => 0;
    this.postgres = await Postgres.start(await freePort());
    this.defer(() => this.postgres.dispose());
    this.databaseUrl = await this.postgres.createDatabase();
    const port = await freePort();
    this.hub.url = `http://127.0.0.1:${port}`;
    for (let count = 0; count < 3; count++) this.ports.push(await freePort());
    const env = { ...this.env, TOOLYARD_PUBLIC_URL: this.hub.url };
    this.replicas = this.ports.map((own) => new TestHub({ env, args: ["--port", String(own)] }));
    await Promise.all(this.replicas.map((replica) => this.startReplica(replica)));
    this.defer(
      await startNginx(
        port,
        this.replicas.map(({ url }) => url),
      ),
    );
  }

  /** A replica prints the public address, and the tests need its own. */
  async startReplica(replica: TestHub) {
    await replica.start({ MEMORY_FOLDER: replica.dataDir });
    replica.url = `http://127.0.0.1:${this.ports[this.replicas.indexOf(replica)]}`;
  }
}

export const statusOf = async ({ url }: TestHub, path = "/readyz") => (await fetch(url + path)).status;
