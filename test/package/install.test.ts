import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connectClient, ERAS, toolNames } from "../support/clients.ts";
import { scratchFolder, TestHub } from "../support/hub.ts";
import { memoryServer } from "../support/real-servers.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const scratch = scratchFolder();
const repository = join(scratch, "repository");

/** Without the settings that `npm test` hands down, as in a user's own shell. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV$|INIT_CWD$)/.test(name)),
);
const run = async (cwd: string, command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout;

// A copy, because packing builds anew, and other tests are running this checkout's build.
beforeAll(async () => {
  const files = (await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0");
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  await run(repository, "git", "init");
  await run(repository, "git", "add", ".");
  await run(repository, "git", "-c", "user.name=tests", "-c", "user.email=tests@localhost", "commit", "-m", "All");
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const sources = {
  "a git URL": async () => `git+file://${repository}`,
  "a tarball": async () => {
    await run(repository, "npm", "run", "setup");
    return join(repository, (await run(repository, "npm", "pack", "--silent")).trim().split("\n").at(-1)!);
  },
};

test.each(Object.entries(sources))(
  "installed from %s, it serves tools and its console",
  { timeout: 300_000 },
  async (name, source) => {
    const project = join(scratch, name);
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    await run(project, "npm", "install", "--engine-strict", await source());
    expect(existsSync(join(project, "node_modules/toolyard/node_modules/vitest"))).toBe(false);

    const hub = await TestHub.start({ command: [join(project, "node_modules/.bin/toolyard")] });
    try {
      await hub.addServer({ name: "memory", ...memoryServer(join(project, "memory.jsonl")) });
      const { key } = await hub.addAgent("reader", ["memory__read_graph"]);
      for (const era of ERAS) {
        const client = await connectClient(hub, key, era);
        expect(await toolNames(client)).toEqual(["memory__read_graph"]);
        expect((await client.callTool({ name: "memory__read_graph", arguments: {} })).structuredContent).toEqual({
          entities: [],
          relations: [],
        });
        await client.close();
      }
      expect(await (await fetch(hub.url)).text()).toContain("<script");
    } finally {
      await hub.dispose();
    }
  },
);
