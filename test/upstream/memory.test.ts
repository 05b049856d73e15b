import { describe } from "vitest";
import { eventually, type Hosted, test } from "./harness.ts";

// Each test puts more through the hub than its heap can hold, so what is kept ends it.
const SMALL_HEAP = { env: { NODE_OPTIONS: "--max-old-space-size=80" } };
const padding = "p".repeat(400_000);

async function abandonCalls(server: Hosted, rounds: number, args: object, isTaken: (calls: number) => unknown) {
  for (let round = 1; round <= rounds; round++) {
    const leave = new AbortController();
    const calls = Array.from({ length: 25 }, () => server.callUntil(leave.signal, args));
    await isTaken(25 * round);
    leave.abort();
    await Promise.all(calls);
  }
}

describe("the hub's memory does not grow with", () => {
  test("100 MB of stderr, in short lines or in one", async ({ yard, expect }) => {
    const server = await yard.host({}, {}, await yard.ownHub(SMALL_HEAP));
    await server.act({ stderrMib: [100, 100] });
    await server.act({ stderrMib: [100, 100 * 1024 * 1024] });
    expect((await server.hub.api("GET", `${server.path}/logs`)).length).toBeLessThanOrEqual(500);
  });

  test("long lines of which the log keeps the start", async ({ yard }) => {
    const server = await yard.host({}, {}, await yard.ownHub(SMALL_HEAP));
    for (let line = 0; line < 300; line++) await server.act({ stdout: `${padding}\n` });
  });

  test.for(["stdio", "streamable_http", "sse"] as const)(
    "cancelled calls that are never answered: %s",
    async (transport, { yard, expect }) => {
      const server = await yard.host({ transport }, { readTimeoutSeconds: 300 }, await yard.ownHub(SMALL_HEAP));
      await abandonCalls(server, 12, { hang: true, padding }, (calls) =>
        eventually(() => expect(server.fake.journal("call")).toHaveLength(calls)),
      );
      await server.act();
    },
  );

  test("cancelled calls to a server that does not read, which never reach it", async ({ yard, expect }) => {
    const server = await yard.host({}, { readTimeoutSeconds: 300 }, await yard.ownHub(SMALL_HEAP));
    server.fake.signal("SIGSTOP");
    const waiting = server.act();
    const afterThem = () => server.hub.call(server.agent.id, "none", { padding }).catch(() => {});
    await abandonCalls(server, 12, { id: "abandoned", padding }, () => afterThem().then(afterThem));
    server.fake.signal("SIGCONT");
    await Promise.all([waiting, server.act()]);
    expect(server.fake.runs("abandoned")).toBeLessThan(100);
  });
});
