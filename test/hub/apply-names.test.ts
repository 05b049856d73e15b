import { afterAll, beforeAll, expect, test } from "vitest";
import { TestHub } from "../support/hub.ts";

let hub: TestHub;
beforeAll(async () => {
  hub = await TestHub.start();
});
afterAll(() => hub.dispose());

const server = (name: string, more = {}) => ({ name, command: "node", enabled: false, ...more });
const apply = (lists: object) => hub.request("POST", "/apply?dryRun=true", { file: { version: 1, ...lists } });

test.each([
  [{ servers: [server("one", { alias: "a" }), server("ONE", { alias: "b" })] }, /the server "one" already exists/],
  [{ servers: [server("a b"), server("a.b")] }, /"a b" already has the tool prefix a_b/],
  [{ servers: [server("other", { alias: "workspace" })] }, /"workspace" already has the tool prefix/],
  [{ agents: [{ name: "default" }, { name: "Default" }] }, /the agent "default" already exists/],
])("entries that clash with each other or with what is stored are refused: %j", async (lists, message) => {
  expect(await apply(lists)).toMatchObject({ code: 409, msg: expect.stringMatching(message) });
});

test("the built-in server is known under a new name, and agents find it by that in any case", async () => {
  const agents = [{ name: "DEFAULT", tools: [{ server: "FILES", tool: "*" }] }];
  expect((await apply({ servers: [server("files", { builtin: true })], agents })).data.changes).toMatchObject([
    { action: "update", kind: "server", name: "files" },
    { action: "update", kind: "agent", name: "DEFAULT" },
  ]);
});
