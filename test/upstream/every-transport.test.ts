import { describe } from "vitest";
import { connectClient, textOf, toolNames } from "../support/clients.ts";
import { KINDS } from "../support/fake-server.ts";
import { eventually, test, uniqueName } from "./harness.ts";

const MIB = 1024 * 1024;

describe.concurrent.each(KINDS)("$transport, $era", (kind) => {
  test("lists every page, keeps schemas whole, and routes odd names", async ({ yard, expect }) => {
    const inputSchema = { type: "object", properties: { a: { $ref: "#/$defs/A" } }, $defs: { A: { type: "string" } } };
    const odd = ["a.b", "a b", "a_b", `${"n".repeat(79)}1`, `${"n".repeat(79)}2`];
    const server = await yard.host({ ...kind, tools: odd.map((name) => ({ name, inputSchema })), toolCount: 39 });
    const offered = await server.hub.api("GET", `/agents/${server.agent.id}/effective-tools`);
    expect(offered).toHaveLength(44);
    const reached = [];
    for (const tool of offered.filter(({ name }: any) => !name.includes("__tool_"))) {
      expect(tool).toMatchObject({ name: expect.stringMatching(/^[\w-]{1,64}$/), inputSchema });
      reached.push((await server.hub.call(server.agent.id, tool.name)).structuredContent.name);
    }
    expect(reached.sort()).toEqual(odd.sort());
  });

  test("follows a storm of notices with a few readings, and keeps its tools when one fails", async ({
    yard,
    expect,
  }) => {
    const server = await yard.host(kind);
    let heard = 0;
    const client = await connectClient(server.hub, server.agent.key, "modern", {
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => void heard++ } },
    });
    server.fake.set({ failList: "Not now" });
    await server.act({ notices: 200 });
    await eventually(async () => expect(await server.logs()).toContain("tools/list failed. Not now"));
    expect(await toolNames(client)).toEqual([`${server.name}__act`]);

    server.fake.set({ failList: undefined, tools: [{ name: "act", description: "New" }] });
    await eventually(() => expect(heard).toBe(1));
    expect((await client.listTools()).tools[0]?.description).toBe("New");
    expect(server.fake.journal("list").length).toBeLessThan(12);
    await client.close();
  });

  test("carries large messages, and past the limit fails only that call", async ({ yard, expect }) => {
    const server = await yard.host(kind);
    const connectedAt = await server.connectedAt();
    const bystander = await server.hold();
    expect(await server.act({ padding: "p".repeat(200_000) })).toMatchObject({ received: 200_000 });
    expect(textOf(await server.call({ mib: 20 })) === "x".repeat(20 * MIB)).toBe(true);
    await expect(server.act({ mib: 65 })).rejects.toThrow("over the limit of 64 MiB");
    expect((await bystander.finish()).isError).toBeUndefined();
    expect(await server.connectedAt()).toBe(connectedAt);
  });

  test("fails a call once when its server dies, and recovers by itself", async ({ yard, expect }) => {
    const server = await yard.host(kind);
    const connectedAt = await server.connectedAt();
    await expect(server.act({ id: "fatal", exit: 7 })).rejects.toThrow(
      `The call to the server "${server.name}" failed.`,
    );
    if (kind.transport !== "stdio") {
      expect((await server.reaches("error")).lastError).toMatch(/refused|network|event stream/);
      await server.fake.restart();
    }
    await eventually(async () => expect(await server.connectedAt()).not.toBe(connectedAt));
    await server.reaches("connected");
    await server.act();
    expect(server.fake.runs("fatal")).toBe(1);
  });

  test("swaps without failing a call, and keeps the old connection if the new one fails", async ({ yard, expect }) => {
    const server = await yard.host(kind);
    const inFlight = await server.hold();
    expect(await server.edit(server.fake.labelled("new"))).toMatchObject({ code: 200 });
    expect(await server.act()).toMatchObject({ label: "new" });
    expect((await inFlight.finish()).structuredContent).not.toHaveProperty("label");

    const before = await server.view();
    server.fake.set({ failList: "Broken" });
    expect(await server.edit(server.fake.labelled("bad"))).toMatchObject({
      code: 422,
      msg: expect.stringContaining("Broken"),
    });
    expect(await server.view()).toEqual(before);
    const refreshed = await server.hub.api("POST", `${server.path}/refresh`);
    expect(refreshed).toMatchObject({ lastStatus: "connected", lastError: expect.stringContaining("Broken") });
    expect(await server.act()).toMatchObject({ label: "new" });

    const connectedAt = await server.connectedAt();
    await server.edit({ description: "Other edits do not reconnect", readTimeoutSeconds: 9 });
    expect(await server.connectedAt()).toBe(connectedAt);
    expect(await server.edit(server.fake.labelled("bad"), "?force=true")).toMatchObject({
      data: { lastStatus: "error", toolCount: 1 },
    });
    await server.toggle(false);
    await eventually(() => expect(server.held()).toBe(0));
  });

  test("is not kept waiting by a server that never greets", async ({ yard, expect }) => {
    const other = await yard.host(kind);
    const server = await yard.host({ ...kind, silent: true }, { connectTimeoutSeconds: 1 });
    expect((await server.view()).lastError).toMatch(/^Timed out connecting after 1 s.*connectTimeoutSeconds/);
    await server.edit({ connectTimeoutSeconds: 300 });
    const attempt = server.hub.api("POST", `${server.path}/refresh`);
    await server.reaches("connecting");
    await other.act();
    expect(await server.toggle(false)).toMatchObject({ lastStatus: "disconnected" });
    await attempt;
    await eventually(() => expect(server.held()).toBe(0));
  });

  test("stops when idle, keeps its tools, and starts for the next call", async ({ yard, expect }) => {
    const server = await yard.host(kind, { idleTimeoutSeconds: 1 });
    await server.act({ sleepMs: 1500 });
    expect(await server.reaches("idle")).toMatchObject({ toolCount: 1 });
    await eventually(() => expect(server.held()).toBe(0));
    await server.act();
  });

  test("gives each agent its own state when told to", async ({ yard, expect }) => {
    const server = await yard.host(kind, { isolation: "per-agent" });
    const other = await server.hub.addAgent(uniqueName(), [`${server.name}__*`]);
    const [mine, theirs] = [await server.act(), await server.act({}, other)];
    expect([mine.calls, theirs.calls]).toEqual([1, 1]);
    expect(mine.session).not.toBe(theirs.session);
    const inFlight = await server.hold();
    await server.edit(server.fake.labelled("new"));
    expect(await server.act({}, other)).toMatchObject({ label: "new" });
    expect((await inFlight.finish()).isError).toBeUndefined();
    await server.hub.api("DELETE", server.path);
    await eventually(() => expect(server.held()).toBe(0));
  });
});
