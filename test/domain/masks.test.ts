import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_SERVER_SETTINGS, type ServerSettings } from "../../src/domain/server.ts";
import { maskedSettings, withChanges } from "../../src/domain/server-secrets.ts";

const LONG = "sk-0123456789abcdefWXYZ";
const MASK = "sk-****WXYZ";
const stored = (settings: Partial<ServerSettings>) => ({ ...DEFAULT_SERVER_SETTINGS, ...settings });

describe("what a reply shows", () => {
  test.each([
    [LONG, MASK],
    ["fifteen-letters", "****"],
    ["", ""],
    ["${TOKEN}", "${TOKEN}"],
    ["Bearer $token", "Bearer $token"],
    [`\${TOKEN:-${LONG}}`, `\${TOKEN:-${MASK}}`],
    ["a${TOKEN}", "****"],
  ])("the env value %s", (value, shown) => {
    expect(maskedSettings(stored({ env: { A: value } })).env.A).toBe(shown);
  });

  test.each([
    [
      ["--token", LONG],
      ["--token", MASK],
    ],
    [["--api-key=two words"], ["--api-key=****"]],
    [
      ["-e", "GITHUB_TOKEN=short"],
      ["-e", "GITHUB_TOKEN=****"],
    ],
    [["--env=DB_PASSWORD=short"], ["--env=DB_PASSWORD=****"]],
    [
      ["--header", "Authorization: Bearer x"],
      ["--header", "Authorization: ****"],
    ],
    [["postgres://me:p@ss@db:5432/x"], ["postgres://me:****@db:5432/x"]],
    [["postgres://me:pa/ss@db/x"], ["postgres://me:****@db/x"]],
    [["Server=db;Password=short;User=me"], ["Server=db;Password=****;User=me"]],
    [
      ["-c", "run --password short now"],
      ["-c", "run --password **** now"],
    ],
    [['{"apiKey":"short","mode":"fast"}'], ['{"apiKey":"****","mode":"fast"}']],
    [[LONG], [MASK]],
  ])("the arguments %j", (args, shown) => {
    expect(maskedSettings(stored({ args })).args).toEqual(shown);
  });

  test.each([
    [["-y", "@modelcontextprotocol/server-filesystem", "/srv/keys"]],
    [["--max-tokens", "100", "--token-file", "/run/token", "--no-auth", "x", "--keyboard=us"]],
    [["--token", "${TOKEN}", "--header", "Authorization:${AUTH_HEADER}"]],
    [["http://localhost:8080/users/@me", "https://example.com/my-server-2027-edition/mcp"]],
  ])("the arguments %j, as typed", (args) => {
    expect(maskedSettings(stored({ args })).args).toEqual(args);
  });

  test.each([
    ["https://me:short@example.com/mcp", "https://me:****@example.com/mcp"],
    ["https://example.com/mcp?api_key=short&page=2", "https://example.com/mcp?api_key=****&page=2"],
    ["https://example.com/s/a8Fk29dLq0Zx71mB/mcp", "https://example.com/s/a8F****71mB/mcp"],
    ["https://example.com/0b9f6a3e-1c2d-4e5f-8a7b-9c0d1e2f3a4b/sse", "https://example.com/0b9****3a4b/sse"],
  ])("the url %s", (url, shown) => {
    expect(maskedSettings(stored({ url })).url).toBe(shown);
  });
});

describe("a mask that is sent back", () => {
  test("keeps its own secret, whatever else has changed", () => {
    const before = stored({
      args: ["--token", "one", "--password=two", LONG],
      env: { A: "one", B: "two", OLD: LONG },
      headers: { "X-Key": "one" },
      url: "https://me:one@example.com/s/a8Fk29dLq0Zx71mB?key=two",
    });
    const after = withChanges(before, {
      argsJson: ["--new", "--password=****", `--renamed=${MASK}`, "--token", "****"],
      envJson: { B: "****", A: "changed", NEW: MASK },
      headersJson: { "x-key": "****" },
      url: "https://you:****@example.org/v2/a8F****71mB?page=1&key=****",
    });
    expect(after).toMatchObject({
      args: ["--new", "--password=two", `--renamed=${LONG}`, "--token", "one"],
      env: { B: "two", A: "changed", NEW: LONG },
      headers: { "x-key": "one" },
      url: "https://you:one@example.org/v2/a8Fk29dLq0Zx71mB?page=1&key=two",
    });
  });

  test.each([
    ["envJson", { envJson: { OTHER: "****" } }],
    ["envJson", { envJson: { A: "sk-****0000" } }],
    ["envJson", { envJson: { LONG: `Bearer sk-****0000` } }],
    ["argsJson", { argsJson: ["--token", "****"] }],
    ["argsJson", { argsJson: ["--plain", "****"] }],
    ["url", { url: "https://me:****@example.com" }],
  ])("is refused in %s if it matches nothing stored: %j", (field, changes) => {
    const before = stored({ env: { A: "one", LONG }, args: ["--token", "one", "--token", "two"] });
    expect(() => withChanges(before, changes)).toThrow(new RegExp(`^${field}: the mask`));
  });

  test("changes nothing, for any settings", () => {
    const piece = fc.constantFrom(
      "--token",
      "=",
      "a",
      LONG,
      "****",
      "https://u:",
      "@h/",
      "?key=",
      "${A:-",
      "}",
      " ",
      "Key: ",
    );
    const text = fc.string({ unit: piece, maxLength: 5 });
    const settings = fc.record({
      args: fc.array(text, { maxLength: 5 }),
      env: fc.dictionary(fc.constantFrom("A", "B", "a"), text, { noNullPrototype: true }),
    });
    fc.assert(
      fc.property(settings, (own) => {
        const { args, env } = maskedSettings(stored(own));
        expect(withChanges(stored(own), { argsJson: args, envJson: env })).toEqual(stored(own));
      }),
      { seed: 20270102, numRuns: 10_000 },
    );
  });
});

test("a mask in the command stands for its secret, there or among the arguments that it is split into", () => {
  const before = stored({ command: "server --token short" });
  expect(withChanges(before, { command: "other --token ****" }).command).toBe("other --token short");
  expect(withChanges(before, { command: "server", argsJson: ["--token", "****"] }).args).toEqual(["--token", "short"]);
});
