import { describe } from "vitest";
import type { FakeServer } from "../support/fake-server.ts";
import { descendantsOf, isAlive, processesNaming } from "../support/processes.ts";
import { eventually, type Hosted, test, uniqueName } from "./harness.ts";

const ENDINGS: Record<string, (server: Hosted) => Promise<unknown>> = {
  disable: (server) => server.toggle(false),
  delete: ({ hub, path }) => hub.api("DELETE", path),
  swap: (server) => server.edit({ envJson: { LABEL: "new" } }),
  crash: (server) => server.call({ exit: 1 }),
  shutdown: ({ hub }) => hub.stop(),
  "SIGKILL of the hub": ({ hub }) => hub.stop("SIGKILL"),
  async "SIGKILL of the watchdog, then of the hub"({ hub }) {
    const watchdog = () =>
      processesNaming("toolyard-watchdog").find((pid) => descendantsOf(hub.process.pid!).includes(pid));
    const first = watchdog()!;
    process.kill(first, "SIGKILL");
    await eventually(() => (watchdog() ?? first) !== first || Promise.reject(new Error("No new watchdog.")));
    await hub.api("GET", "/mcp/servers");
    await hub.stop("SIGKILL");
  },
};

const treeOf = (fake: FakeServer) => [...new Set(fake.processes().flatMap((pid) => [pid, ...descendantsOf(pid)]))];

describe.concurrent("no process outlives its use", () => {
  test.for(Object.keys(ENDINGS))("a stubborn tree ends on %s", async (ending, { yard, expect }) => {
    const server = await yard.host({ stubborn: true }, {}, await yard.ownHub());
    await eventually(() => expect(treeOf(server.fake)).toHaveLength(5));
    const tree = treeOf(server.fake);
    await ENDINGS[ending]!(server);
    await eventually(() => expect(tree.filter(isAlive)).toEqual([]));
  });

  test("stopping closes stdin first, and then sends one SIGTERM", async ({ yard, expect }) => {
    const server = await yard.host({ stubborn: true });
    await server.toggle(false);
    expect(server.fake.journal().slice(-2)).toMatchObject([{ event: "stdin ended" }, { event: "SIGTERM" }]);
  });

  test("ten tests and a failed connect leave nothing, and disturb no live connection", async ({ yard, expect }) => {
    const server = await yard.host({ stubborn: true });
    const { pid } = await server.act();
    const tests = await Promise.all(Array.from({ length: 10 }, () => server.hub.api("POST", `${server.path}/test`)));
    expect(tests).toMatchObject(Array(10).fill({ success: true, discoveredTools: ["act"] }));
    server.fake.set({ failList: "No" });
    expect(await server.edit({ envJson: { LABEL: "new" } })).toMatchObject({ code: 422 });
    await eventually(() => expect(treeOf(server.fake)).toHaveLength(5));
    expect(await server.act()).toMatchObject({ pid });
  });

  test("an agent's own process ends with the agent, though its call is waiting for it", async ({ yard, expect }) => {
    const server = await yard.host({}, { isolation: "per-agent" });
    server.fake.set({ silent: true });
    const waiting = server.call();
    await eventually(() => expect(server.held()).toBe(2));
    await server.hub.api("DELETE", `/agents/${server.agent.id}`);
    expect(await waiting).toMatchObject({ isError: true });
    await eventually(() => expect(server.held()).toBe(1));
    expect(server.fake.journal("start")).toHaveLength(2);
  });

  test("SIGTERM lets a call finish, and gives up attempts, swaps and tests", async ({ yard, expect }) => {
    const hub = await yard.ownHub();
    const server = await yard.host({}, { connectTimeoutSeconds: 300 }, hub);
    const inFlight = await server.hold();
    server.fake.set({ silent: true });
    const pending = Promise.allSettled([
      server.edit({ envJson: { LABEL: "new" } }),
      hub.request("POST", `${server.path}/test`),
      hub.request("POST", "/mcp/servers", { name: uniqueName(), ...server.fake.settings, connectTimeoutSeconds: 300 }),
    ]);
    await eventually(() => expect(server.held()).toBe(4));
    const stopped = hub.stop();
    await eventually(async () => expect((await fetch(`${hub.url}/readyz`)).status).toBe(503));
    expect((await inFlight.finish()).isError).toBeUndefined();
    expect(await stopped).toBe(0);
    expect(server.held()).toBe(0);
    await pending;
  });
});
