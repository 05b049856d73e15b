import fc from "fast-check";
import { describe } from "vitest";
import { eventually, type Hosted, test } from "./harness.ts";

const OPERATIONS: Record<string, (server: Hosted, step: number) => Promise<unknown>> = {
  edit: (server, step) => server.edit(server.fake.labelled(`label-${step}`)),
  forcedEdit: (server, step) => server.edit(server.fake.labelled(`label-${step}`), "?force=true"),
  isolate: (server, step) => server.edit({ isolation: step % 2 ? "per-agent" : "shared" }),
  idle: (server, step) => server.edit({ idleTimeoutSeconds: step % 2 }),
  refresh: ({ hub, path }) => hub.request("POST", `${path}/refresh`),
  forcedRefresh: ({ hub, path }) => hub.request("POST", `${path}/refresh?force=true`),
  disable: (server) => server.edit({ enabled: false }),
  enable: (server) => server.edit({ enabled: true }),
  call: ({ hub, agent, name }) => hub.request("POST", `/agents/${agent.id}/tools/${name}__act/call`, {}),
};
const runs = (names: string[], numRuns: number) =>
  fc.sample(fc.array(fc.constantFrom(...names), { minLength: 8, maxLength: 8 }), { seed: 6, numRuns });

function together(server: Hosted, names: string[]) {
  return Promise.all(names.map((name, step) => OPERATIONS[name]!(server, step))) as Promise<
    { code: number; data: any }[]
  >;
}

describe.concurrent("operations that overlap", () => {
  test.for(runs(Object.keys(OPERATIONS), 6).map((names) => ({ names })))(
    "leave one process, with the saved settings: $names",
    async ({ names }, { yard, expect }) => {
      const server = await yard.host();
      for (const { code } of await together(server, names)) expect([200, 404, 409]).toContain(code);
      await server.edit({ enabled: true, idleTimeoutSeconds: 0, isolation: "shared" });
      const { label } = await server.act();
      await eventually(() => expect(server.held()).toBe(1));
      await server.hub.api("POST", `${server.path}/refresh`);
      expect((await server.act()).label).toBe(label);

      await Promise.all([together(server, names), server.hub.api("DELETE", server.path)]);
      await eventually(() => expect(server.held()).toBe(0));
    },
  );

  test("fail no call, unless they are forced or disable the server", async ({ yard, expect }) => {
    const server = await yard.host();
    let isDone = false;
    const callers = Array.from({ length: 4 }, async () => {
      while (!isDone) await server.act({ sleepMs: 30 });
    });
    const operate = async () => {
      for (const names of runs(["edit", "isolate", "idle", "refresh"], 2)) {
        expect(await together(server, names)).toMatchObject(names.map(() => ({ code: 200 })));
      }
      isDone = true;
    };
    await Promise.all([...callers, operate()]);
  });

  test("a disable aborts a swap, whose settings are not saved", async ({ yard, expect }) => {
    const server = await yard.host({}, { connectTimeoutSeconds: 300 });
    server.fake.set({ silent: true });
    const edit = server.edit(server.fake.labelled("new"));
    await eventually(() => expect(server.held()).toBe(2));
    await server.toggle(false);
    expect(await edit).toMatchObject({ code: 409 });
    expect(await server.view()).toMatchObject({ envJson: "{}", lastStatus: "disconnected" });
    await eventually(() => expect(server.held()).toBe(0));
  });
});
