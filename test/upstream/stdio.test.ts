import { describe } from "vitest";
import { eventually, test } from "./harness.ts";

describe.concurrent("a stdio server", () => {
  test("may print banners and debug text", async ({ yard, expect }) => {
    const server = await yard.host({ banner: "\u001b[1mWelcome\u001b[0m" });
    const jsonLogs = Array.from({ length: 20 }, (_, id) => `{"id":${id},"level":"debug"}\n`).join("");
    await server.act({ stdout: `{broken\n${jsonLogs}[${Array(100_000).fill(1)}]\n`, stderr: "a\rb\u0007c\n" });
    await eventually(async () => expect(await server.logs()).toContain("a b c"));
    expect(await server.logs()).toMatch(/not an MCP message: Welcome\n.*\{broken/s);
  });

  test.for(["ignore", "exit"] as const)("may %s on a method that it does not know", async (onUnknown, { yard }) => {
    await (await yard.host({ onUnknown })).act();
  });

  test("that exits at once is tried again with growing gaps, and recovers", async ({ yard, expect }) => {
    const server = await yard.host({ exitAtOnce: "No licence" });
    expect(await server.view()).toMatchObject({
      lastStatus: "error",
      lastError: expect.stringMatching(/code 3.*No licence$/s),
    });
    await eventually(() => expect(server.fake.journal("start").length).toBeGreaterThan(8));
    const starts = server.fake.journal("start").map(({ time }) => time);
    // The hub's own pauses, which a slow machine can only lengthen.
    expect(starts[8]! - starts[0]!).toBeGreaterThanOrEqual(250 + 500 + 1000);
    server.fake.set({ exitAtOnce: undefined });
    expect(await server.reaches("connected")).toMatchObject({ lastError: null });
  });

  test("that closes its stdin is replaced, and the call that found out runs once", async ({ yard, expect }) => {
    const server = await yard.host();
    const { pid } = await server.act({ closeStdin: true });
    expect((await server.act({ id: "next" })).pid).not.toBe(pid);
    expect(server.fake.runs("next")).toBe(1);
  });

  test("that dies while it is not reading leaves its unsent calls to its successor", async ({ yard, expect }) => {
    const server = await yard.host();
    const blocked = server.call({ id: "blocked", blockMs: 60_000 });
    await eventually(() => expect(server.fake.runs("blocked")).toBe(1));
    const ids = ["a", "b", "c", "d"];
    const calls = Promise.all(ids.map((id) => server.call({ id, padding: "p".repeat(1_000_000) })));
    await server.hub.call(server.agent.id, "none", { padding: "p".repeat(4_000_000) }).catch(() => {});
    await server.fake.kill();
    expect(await blocked).toMatchObject({ isError: true });
    const results = await calls;
    expect(results.filter(({ isError }) => isError).length).toBeLessThanOrEqual(1);
    expect(ids.map((id) => server.fake.runs(id))).toEqual(results.map(({ isError }) => (isError ? 0 : 1)));
  });

  test("gets a minimal environment and a folder of its own", async ({ yard, expect }) => {
    const hub = await yard.ownHub({
      env: { OTHER_SECRET: "mine", NPM_CONFIG_REGISTRY: "r", NPM_TOKEN: "t", WHO: "me" },
    });
    const server = await yard.host({}, { envJson: { LABEL: "${WHO}" } }, hub);
    const { env, cwd } = (await server.act({ surroundings: true })).surroundings;
    expect(env).toMatchObject({ PATH: process.env.PATH, NPM_CONFIG_REGISTRY: "r", LABEL: "me" });
    expect(Object.keys(env).filter((name) => /^TOOLYARD|SECRET|TOKEN|WHO/.test(name))).toEqual([]);
    expect(cwd).toContain(hub.dataDir);
  });
});
