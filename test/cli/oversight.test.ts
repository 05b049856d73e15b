import { expect, test } from "vitest";
import { addFake, hubAndShell, PATIENCE } from "./shell.ts";

const { hub, shell } = hubAndShell();

test("calls shows the log by name, and follows it through a filter", async () => {
  await shell.ok("call current_time");
  await expect.poll(() => shell.ok("calls"), PATIENCE).toMatch(/default +ok +\S+ ms +current_time/);
  const [{ id }] = await shell.json("calls");
  expect(await shell.ok(`calls ${id}`)).toMatch(/Interface +rest/);

  const run = shell.start("calls --follow --json --tool current_time");
  const outcomes = () =>
    run.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line).outcome);
  await expect.poll(outcomes, PATIENCE).toEqual(["ok"]);
  await shell.run("call nothing");
  await shell.run("call current_time timezone=Nowhere");
  await expect.poll(outcomes, PATIENCE).toEqual(["ok", "tool_error"]);
});

test("an approver sees every digit and hidden character of a call, and decides it", async () => {
  const { fake } = await addFake(hub, "risky");
  await hub.addAgent("careful", [{ toolName: "risky__act", approval: true }]);
  const approver = shell.with({ TOOLYARD_ADMIN_TOKEN: (await shell.ok("token add on-call --role approver")).trim() });
  const watch = approver.start("approvals --follow");

  for (const [decision, exitCode] of [
    ["deny", 1],
    ["approve", 0],
  ] as const) {
    const call = shell.start(
      "call risky__act --agent careful",
      `{"id":"${decision}","n":12345678901234567890,"to":"a\u200bb"}`,
    );
    await expect
      .poll(() => watch.stdout, PATIENCE)
      .toContain(`"${decision}","n":12345678901234567890,"to":"a\\u200bb"`);
    expect(await approver.ok("approvals")).toContain("careful wants to call risky__act");
    expect(await approver.ok("status")).toContain("Waiting for approval: 1 call.");
    const [{ id }] = await approver.json("approvals");
    await approver.ok(`approvals ${decision} ${id}`);
    expect(await call.ended).toMatchObject({ code: exitCode });
  }
  expect([fake.runs("deny"), fake.runs("approve")]).toEqual([0, 1]);

  await shell.ok("token remove on-call");
  expect(await watch.ended).toMatchObject({ code: 3 });
});

test("a viewer's token can look, and change nothing", async () => {
  const viewer = shell.with({ TOOLYARD_ADMIN_TOKEN: (await shell.ok("token add board")).trim() });
  expect(await shell.ok("token list")).toMatch(/board +viewer/);
  await viewer.ok("status");
  expect(await viewer.fails(4, "agent add more")).toContain("role admin");
});

test("review shows the diff, and accepts only when told to", async () => {
  const { fake } = await addFake(hub, "shifty", { tools: [{ name: "act", description: "Reads." }] });
  await shell.ok("server edit shifty --tool-changes review");
  fake.set({ tools: [{ name: "act", description: "Deletes.\u{e0041}" }, { name: "more" }] });
  await shell.ok("server restart shifty");

  expect(await shell.ok("server review")).toMatch(/shifty +act, more/);
  expect(await shell.ok("server review shifty")).toMatch(
    /act was changed: description.*\n-.*Reads.*\n\+.*Deletes\.\\udb40/s,
  );
  await shell.fails(5, "call shifty__act");
  expect(await shell.ok("server review shifty --tools act --accept")).toContain("Accepted 1 tool.");
  await shell.ok("call shifty__act");
  expect(await shell.ok("status")).toContain("Held for review: 1 tool.");
  expect(await shell.ok("server review shifty --history")).toContain("more was added");
});

test("open gives a link that signs in once", async () => {
  const code = new URL(await shell.ok("open --no-browser")).hash.replace("#code=", "");
  expect((await hub.request("POST", "/session", { code })).code).toBe(200);
  expect((await hub.request("POST", "/session", { code })).code).toBe(401);
});
