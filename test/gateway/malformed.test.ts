import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { mutated, SEEDED } from "../protocol/json-texts.ts";
import { ERAS, textOf } from "../support/clients.ts";
import { type Puppet, Stage } from "./puppet.ts";
import { ENVELOPE, WireClient } from "./wire-client.ts";

const stage = new Stage();
const { hub } = stage;
let puppet: Puppet;
let key: string;
beforeAll(async () => {
  await hub.start();
  puppet = await stage.puppet({ era: "both" });
  ({ key } = await stage.agent(puppet));
});
afterAll(() => stage.close());

const METHODS = [
  "tools/call",
  "tools/list",
  "prompts/get",
  "resources/read",
  "resources/subscribe",
  "completion/complete",
  "logging/setLevel",
  "initialize",
  "notifications/cancelled",
  "constructor",
];

test.each(ERAS)(
  "a malformed %s message gets the protocol's error, and harms no other call",
  async (era) => {
    const [healthy, sender] = [await WireClient.start(hub, key, era), await WireClient.start(hub, key, era)];
    const open = healthy.call(puppet.call({ gate: era }));
    const anything = fc.jsonValue({ maxDepth: 2 });
    const mostly = (value: unknown) =>
      fc.oneof({ arbitrary: fc.constant(value), weight: 5 }, { arbitrary: anything, weight: 1 });
    const params = fc.record({
      name: mostly(puppet.tool),
      uri: mostly(puppet.uri),
      arguments: mostly({ text: "a\nb" }),
      ref: mostly({ type: "ref/resource", uri: puppet.uri }),
      requestState: mostly(undefined),
      _meta: mostly(era === "modern" ? ENVELOPE : {}),
    });
    const texts = (method: string) =>
      fc
        .record({ jsonrpc: mostly("2.0"), id: mostly(1), method: mostly(method), params })
        .map((message) => JSON.stringify(message, null, 1));
    const requests = fc
      .constantFrom(...METHODS)
      .chain((method) => fc.tuple(fc.constant(method), fc.oneof(texts(method), mutated(texts(method)))));
    const codes = new Set<number>();

    const property = fc.asyncProperty(requests, async ([method, text]) => {
      const name = method === "resources/read" ? puppet.uri : puppet.tool;
      const headers =
        era === "modern" ? { "mcp-protocol-version": "2026-07-28", "mcp-method": method, "mcp-name": name } : {};
      const [reply, beside] = await Promise.all([sender.post(text, headers), healthy.call(puppet.call())]);
      expect(textOf(beside.result)).toBe("[]");
      expect([200, 202, 400, 404]).toContain(reply.status);
      if (reply.status !== 202) expect(reply.jsonrpc).toBe("2.0");
      codes.add(reply.error?.code ?? 0);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 400 });

    puppet.open(era);
    expect(textOf((await open).result)).toBe("[]");
    expect([...codes].sort()).toEqual([...(era === "modern" ? [-32020] : []), -32600, -32601, -32602, -32700, 0]);
    expect(puppet.got("start")).toHaveLength(1);
  },
  180_000,
);

test.each([
  ["too large", `"${"x".repeat(16 * 2 ** 20)}"`, 413, "16 MiB"],
  ["too deep", "[".repeat(300), 400, "256 levels"],
  ["not UTF-8", Uint8Array.of(34, 0xe9, 34), 400, "UTF-8"],
  ["empty", "", 400, "ends too early"],
])("a body that is %s is refused", async (_, body, status, cause) => {
  const reply = await new WireClient(hub, key, "legacy").post(body);
  expect([reply.status, reply.error.message]).toEqual([status, expect.stringContaining(cause)]);
});
