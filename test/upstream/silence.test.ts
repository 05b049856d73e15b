import { setTimeout as sleep } from "node:timers/promises";
import { describe, vi } from "vitest";
import { KINDS } from "../support/fake-server.ts";
import { eventually, test } from "./harness.ts";

// These wait for the hub's own clocks, so they all wait together.
vi.setConfig({ maxConcurrency: 40 });

describe.concurrent("silence", () => {
  describe.each(KINDS)("$transport, $era", (kind) => {
    test("progress restarts the read timeout, and silence ends one call", async ({ yard, expect }) => {
      const server = await yard.host(kind, { readTimeoutSeconds: 5 });
      const connectedAt = await server.connectedAt();
      const working = server.act({ progressSeconds: 12 });
      await expect(server.act({ id: "hung", hang: true })).rejects.toThrow(/after 5 s.*readTimeoutSeconds/);
      await working;
      expect(server.fake.runs("hung")).toBe(1);
      expect(await server.connectedAt()).toBe(connectedAt);
    });

    test("a frozen server is noticed while impatient callers keep coming", async ({ yard, expect }) => {
      const server = await yard.host(kind, { readTimeoutSeconds: 5 });
      server.fake.signal("SIGSTOP");
      await eventually(async () => {
        void server.callUntil(AbortSignal.timeout(1000), {});
        await sleep(300);
        expect(await server.logs()).toContain("The server stopped responding");
      });
      if (kind.transport !== "stdio") server.fake.signal("SIGCONT");
      await server.reaches("connected");
      await server.act();
      await eventually(() => expect(server.fake.processes()).toHaveLength(1));
    });
  });

  test("a frozen server is noticed with no call at all", async ({ yard, expect }) => {
    const server = await yard.host();
    const { pid } = await server.act();
    server.fake.signal("SIGSTOP");
    await eventually(() => expect(server.fake.processes()).not.toContain(pid), 60_000);
    await server.act();
  });

  test("a server that blocks while it works is not taken for dead", async ({ yard, expect }) => {
    const server = await yard.host();
    await server.act({ blockMs: 27_000 });
    expect(server.fake.journal("greeting")).toHaveLength(1);
  });

  test("probes do not keep a server from going idle", async ({ yard }) => {
    const server = await yard.host({}, { idleTimeoutSeconds: 20 });
    await server.reaches("idle");
  });

  test("the death of an HTTP server with no open stream is noticed", async ({ yard }) => {
    const server = await yard.host({ transport: "streamable_http", noNoticeStream: true });
    await server.fake.kill();
    await server.reaches("error");
  });
});
