import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { provideFromDebian, provideProgram } from "./programs.ts";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** Long enough to install PostgreSQL and nginx. */
export const SETUP_MS = 300_000;

/** A real PostgreSQL on loopback, with its data in a scratch folder. */
export class Postgres {
  private process: ChildProcess | undefined;
  private databases = 0;
  private readonly password = randomUUID();
  private readonly folder = mkdtempSync(join(tmpdir(), "toolyard-postgres-"));
  private readonly options = { cwd: this.folder, ...unprivileged() };

  private constructor(
    private readonly programs: string,
    private readonly port: number,
    private readonly settings: string[],
  ) {}

  /** Each setting is `name=value`. */
  static async start(port: number, settings: string[] = []): Promise<Postgres> {
    const program =
      (await provideFromDebian("postgresql", onDebian)) ?? (await provideProgram("postgres", "postgresql"));
    const postgres = new Postgres(dirname(program), port, settings);
    try {
      await postgres.initialise();
      await postgres.resume();
      return postgres;
    } catch (error) {
      await postgres.dispose();
      throw error;
    }
  }

  /** Gives the address of a new, empty database. */
  async createDatabase(): Promise<string> {
    const name = `hub${++this.databases}`;
    await this.query(`create database ${name}`);
    return this.urlOf(name);
  }

  async query<Row extends object>(text: string, url = this.urlOf("postgres")): Promise<Row[]> {
    const client = new pg.Client(url);
    await client.connect();
    return (await client.query<Row>(text).finally(() => client.end())).rows;
  }

  /** SIGINT is a clean stop. After SIGQUIT, the next start has to recover as from a crash. */
  async stop(signal: "SIGINT" | "SIGQUIT" = "SIGINT"): Promise<void> {
    const { process } = this;
    this.process = undefined;
    if (process?.kill(signal)) await once(process, "exit");
  }

  async resume(): Promise<void> {
    const args = ["-D", "data", "-p", String(this.port), "-h", "127.0.0.1", "-k", ""];
    for (const setting of ["lc_messages=C", ...this.settings]) args.push("-c", setting);
    const child = spawn(join(this.programs, "postgres"), args, {
      ...this.options,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.process = child;
    let log = "";
    await new Promise<void>((resolve, reject) => {
      child.on("exit", () => reject(new Error(`PostgreSQL has stopped: ${log}`)));
      child.stderr.on("data", (chunk) => {
        log = (log + chunk).slice(-4000);
        if (log.includes("ready to accept connections")) resolve();
      });
    });
  }

  async dispose(): Promise<void> {
    await this.stop("SIGQUIT");
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async initialise(): Promise<void> {
    const { uid, gid } = this.options;
    if (uid && gid) chownSync(this.folder, uid, gid);
    writeFileSync(join(this.folder, "password"), this.password);
    const args = ["-D", "data", "-U", "toolyard", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-locale"];
    await promisify(execFile)(join(this.programs, "initdb"), [...args, "--no-sync"], this.options);
  }

  private urlOf(database: string): string {
    return `postgres://toolyard:${this.password}@127.0.0.1:${this.port}/${database}`;
  }
}

function onDebian(): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  return versions.map((version) => join(DEBIAN_VERSIONS, version, "bin", "postgres")).findLast(existsSync);
}

/** PostgreSQL refuses to run as root. */
function unprivileged(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}
