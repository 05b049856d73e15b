import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";
import { TOOLYARD } from "../support/hub.ts";
import { test } from "./harness.ts";

/** Permissions bind root only once it has given up the right to ignore them. */
const BOUND_BY_PERMISSIONS = process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];
const command = [...BOUND_BY_PERMISSIONS, process.execPath, TOOLYARD];

describe.concurrent("when the data folder takes no writes", () => {
  test("changes get a 503 and change nothing, while calls and recovery go on", async ({ yard, expect }) => {
    const hub = await yard.ownHub();
    const server = await yard.host({}, {}, hub);
    const limitFileSize = (bytes: string) => execFileSync("prlimit", [`--pid=${hub.process.pid}`, `--fsize=${bytes}:`]);
    // Above what the server's own journal needs, since it inherits the limit, and below the database's log.
    limitFileSize("8192");
    const refusal = { code: 503, msg: expect.stringMatching(/disk has room/) };
    expect(await hub.request("POST", "/agents", { name: "new" })).toMatchObject(refusal);
    expect(await server.edit(server.fake.labelled("new"))).toMatchObject(refusal);
    expect(await hub.request("DELETE", server.path)).toMatchObject(refusal);
    expect(server.held()).toBe(1);
    await server.call({ exit: 1 });
    expect(await server.act()).not.toHaveProperty("label");

    limitFileSize("unlimited");
    await hub.api("POST", "/agents", { name: "new" });
    await hub.restart("SIGKILL");
    expect(await server.act()).not.toHaveProperty("label");
  });

  test("a server that needs a folder says so, and a start is refused with the cause", async ({ yard, expect }) => {
    const hub = await yard.ownHub({ command });
    const withCwd = await yard.host({}, { cwd: "/" }, hub);
    const setModes = (folder: number, file: number) => {
      for (const entry of readdirSync(hub.dataDir, { withFileTypes: true }))
        chmodSync(join(hub.dataDir, entry.name), entry.isFile() ? file : folder);
      chmodSync(hub.dataDir, folder);
    };
    try {
      setModes(0o500, 0o400);
      expect((await (await yard.host({}, {}, hub)).view()).lastError).toMatch(
        /^The server's own folder cannot be made.*EACCES/,
      );
      await withCwd.act();
      await expect(hub.restart()).rejects.toThrow(/Toolyard cannot start.*data folder/);
    } finally {
      setModes(0o700, 0o600);
    }
  });
});
