import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { until } from "../gateway/puppet.ts";
import { pendingOf } from "../oversight/support.ts";
import { connectClient, ERAS } from "../support/clients.ts";
import { TestHub, TOOLYARD } from "../support/hub.ts";
import { plainServer } from "../support/plain-server.ts";
import { transfer, WITHOUT_ROOM } from "./support.ts";

/** Permissions bind root only once it has given up the right to ignore them. */
const UNPRIVILEGED = process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];
const BOUND_BY_PERMISSIONS = [...UNPRIVILEGED, process.execPath, TOOLYARD];

/** Leaves a data folder with work for the next start to do. `next` is a hub on it that `command` runs. */
async function usedFolder(signal: NodeJS.Signals, command: string[]) {
  const hub = await TestHub.start();
  const next = new TestHub({ dataDir: hub.dataDir, command });
  onTestFinished(async () => {
    await Promise.all([hub.stop(), next.process && next.stop()]);
    await hub.dispose();
  });
  await hub.addServer(plainServer("notes"));
  const agent = await hub.addAgent("reader", ["notes__*", { toolName: "current_time", approval: true }]);
  const gone = await hub.api("POST", "/mcp/servers", { name: "gone", command: "none", enabled: false });
  await hub.api("DELETE", `/mcp/servers/${gone.id}`);
  const database = new Libsql(join(hub.dataDir, "toolyard.db"), { timeout: 5000 });
  database.exec(`insert into oauth_records values ('${gone.id}', 'not yet erased', null, '')`);
  database.close();
  await hub.call(agent.id, "notes__echo");
  await hub.api("GET", "/calls");
  hub.call(agent.id, "current_time").catch(() => {});
  await pendingOf(hub, agent.id);
  await hub.stop(signal);
  return { next, agent };
}

test.each(["SIGTERM", "SIGKILL"] as const)(
  "after %s, a hub starts on a full disk and serves, and stores what it owes when there is room",
  async (signal) => {
    const { next: hub, agent } = await usedFolder(signal, WITHOUT_ROOM);
    const hubUrl = join(hub.dataDir, "hub-url");
    await hub.start();
    for (const era of ERAS) {
      const client = await connectClient(hub, agent.key, era);
      const result = await client.callTool({ name: "notes__echo" }).finally(() => client.close());
      expect(result.structuredContent).toMatchObject({ tool: "echo" });
    }
    expect(await hub.request("POST", "/agents", { name: "new" })).toMatchObject({
      code: 503,
      msg: expect.stringContaining("disk has room"),
    });
    expect(existsSync(hubUrl), "no address of an earlier run stays").toBe(false);

    execFileSync("prlimit", [`--pid=${hub.process.pid}`, "--fsize=unlimited:"]);
    await hub.api("POST", "/agents", { name: "new" });
    expect((await hub.api("GET", "/calls?tool=notes__echo")).calls).toHaveLength(1 + ERAS.length);
    await until(() => expect(readFileSync(hubUrl, "utf8")).toBe(`${hub.url}\n`));
    await transfer(hub, hub);
    expect(await hub.api("GET", "/agents")).toMatchObject([{ name: "default" }, { name: "reader" }, { name: "new" }]);
    expect(await hub.stop()).toBe(0);
  },
);

test("a first start on a full disk says so, and the next one works", async () => {
  const hub = new TestHub({ command: WITHOUT_ROOM });
  const next = new TestHub({ dataDir: hub.dataDir });
  await expect(hub.start()).rejects.toThrow(/Toolyard cannot start.*disk has room/);
  onTestFinished(() => next.dispose());
  expect(await (await next.start()).api("GET", "/agents")).toMatchObject([{ name: "default" }]);
});

test.each([
  ["SIGTERM", ""],
  ["SIGKILL", ""],
  ["SIGTERM", "toolyard.db"],
] as const)("after %s, a start with ./%s read-only says so and changes nothing", async (signal, name) => {
  const { next: hub } = await usedFolder(signal, BOUND_BY_PERMISSIONS);
  const contents = () =>
    readdirSync(hub.dataDir, { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((file) => [file.name, readFileSync(join(hub.dataDir, file.name), "base64")]);
  const [path, before] = [join(hub.dataDir, name), contents()];
  chmodSync(path, 0o500);
  const start = hub.start().finally(() => chmodSync(path, 0o700));
  await expect(start).rejects.toThrow(`Toolyard cannot start. ${path} is read-only`);
  expect(contents()).toEqual(before);
});
