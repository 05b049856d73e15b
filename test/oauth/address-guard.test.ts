import fc from "fast-check";
import { expect, test } from "vitest";
import { mayPointAt } from "../../src/upstream/oauth/address-guard.ts";

const REMOTE = new URL("https://mcp.example.com/mcp");
const LOCAL = new URL("http://localhost:3000/mcp");
const hostOf = (spelling: string) => new URL(`http://${spelling}`).hostname;
const verdicts = (host: string) => [mayPointAt(REMOTE, host), mayPointAt(LOCAL, host)];

test.each([
  "localhost",
  "LOCALHOST.",
  "a.localhost",
  "127.1",
  "0x7f000001",
  "0",
  "[::]",
  "[::1]",
  "[::ffff:127.0.0.1]",
])("only a local server may point at %s", (spelling) => expect(verdicts(hostOf(spelling))).toEqual([false, true]));

test.each(["169.254.0.1", "[fe80::1]", "fe80::1%eth0", "::ffff:169.254.0.1"])("no server may point at %s", (host) =>
  expect(verdicts(host)).toEqual([false, false]),
);

test.each(["login.example.com", "localhost.example.com", "10.0.0.5", "[2001:db8::1]"])(
  "any server may point at %s",
  (host) => expect(verdicts(host)).toEqual([true, true]),
);

test("an IPv4 address gets the same verdict in every spelling", () => {
  const byte = fc.oneof(fc.constantFrom(0, 127, 169, 254), fc.nat(255));
  const property = fc.property(fc.tuple(byte, byte, byte, byte), (bytes) => {
    const [first, second] = bytes;
    const isAllowed = first !== 0 && first !== 127 && !(first === 169 && second === 254);
    for (const spelling of [bytes.join("."), `[::ffff:${bytes.join(".")}]`, `${Buffer.from(bytes).readUInt32BE()}`]) {
      expect(mayPointAt(REMOTE, hostOf(spelling))).toBe(isAllowed);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
