import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { TestHub } from "../support/hub.ts";

let hub: TestHub;
beforeAll(async () => {
  hub = await TestHub.start();
});
afterAll(() => hub.dispose());

/** Long enough for their masks to differ. */
const [A, B, C] = ["aaa", "bbb", "ccc"].map((letters) => letters.repeat(6)) as [string, string, string];
const unmasked = (json: string) => JSON.parse(json.replace(/(\w{3})\*{4}\w{4}/g, (_, start) => start.repeat(6)));
const pair = (host: string, token: string) => ["--host", host, "--token", token];
const [FIRST, SECOND] = [pair("a", "${X_TOKEN}"), pair("b", "${X_TOKEN_2}")];

async function storeServer(settings: object) {
  const server = { name: "x", command: "x", enabled: false };
  const { id } = await hub.api("POST", "/mcp/servers", { ...server, ...settings });
  const path = `/mcp/servers/${id}`;
  onTestFinished(() => hub.api("DELETE", path));
  const secrets = ["X_TOKEN", "X_TOKEN_2", "NEW"];
  return {
    edit: (changes: object) => hub.api("PUT", path, changes),
    apply: (entry: object, variables = {}) =>
      hub.request("POST", "/apply", { file: { version: 1, secrets, servers: [{ ...server, ...entry }] }, variables }),
    stored: async (field: string) => unmasked((await hub.api("GET", path))[field]),
  };
}

test("secrets under one flag keep their places through an edit around them", async () => {
  const { apply, stored } = await storeServer({ argsJson: ["kit@1", ...pair("a", A), ...pair("b", B)] });
  for (const round of [1, 2]) {
    expect((await apply({ args: ["kit@2", ...FIRST, ...SECOND, "-v"] })).code, `round ${round}`).toBe(200);
    expect(await stored("argsJson")).toEqual(["kit@2", ...pair("a", A), ...pair("b", B), "-v"]);
  }
});

test("a file that reorders them has to give their values, however often it is applied", async () => {
  const { apply, stored } = await storeServer({ argsJson: [...pair("a", A), ...pair("b", B)] });
  const entry = { args: [...SECOND, ...FIRST] };
  expect((await apply(entry)).msg).toMatch(/cannot tell .* X_TOKEN_2, X_TOKEN\b/);
  await apply(entry, { X_TOKEN: A, X_TOKEN_2: B });
  expect((await apply(entry)).code).toBe(400);
  expect(await stored("argsJson")).toEqual([...pair("b", B), ...pair("a", A)]);
});

test.each([
  ["reordered", [...pair("b", B), ...pair("a", A)], {}],
  ["added to", [...pair("c", C), ...pair("a", A), ...pair("b", B)], {}],
  ["thinned out", pair("b", B), { X_TOKEN_2: B }],
])("an older file takes no secret from a server that was since %s", async (_how, argsJson, variables) => {
  const { apply, edit, stored } = await storeServer({ argsJson: [...pair("a", A), ...pair("b", B)] });
  await edit({ argsJson });
  expect((await apply({ args: [...FIRST, ...SECOND] }, variables)).msg).toMatch(/cannot tell .* X_TOKEN\b/);
  expect(await stored("argsJson")).toEqual(argsJson);
});

test("a variable does not get the secret of a flag with its name", async () => {
  const { apply, stored } = await storeServer({ envJson: { TOKEN: A } });
  const entry = { args: ["--token", "${NEW}"], env: { TOKEN: "${X_TOKEN}" } };
  expect((await apply(entry, { NEW: B })).code).toBe(200);
  await apply(entry, { NEW: B });
  expect(await stored("envJson")).toEqual({ TOKEN: A });
});

test("a secret that is alone may move, and gain a numbered neighbour", async () => {
  const { apply, stored } = await storeServer({ argsJson: ["--token", A] });
  await apply({ env: { TOKEN: "${X_TOKEN}" } });
  await apply({ env: { TOKEN: "${X_TOKEN}", TOKEN_2: "${X_TOKEN_2}" } }, { X_TOKEN_2: B });
  expect(await stored("envJson")).toEqual({ TOKEN: A, TOKEN_2: B });
});

test("a mask in a file is refused under the file's name for its field", async () => {
  const { apply } = await storeServer({});
  expect((await apply({ env: { KEY: "****" } })).msg).toMatch(/^server "x": env: the mask/);
});
