import { expect, test } from "vitest";
import { MAX_CALLS_IN_FLIGHT } from "../../src/domain/limits.ts";
import { Signal } from "../../src/domain/signal.ts";
import type { RawJson } from "../../src/protocol/raw-json.ts";
import { Channel } from "../../src/upstream/channel.ts";
import { ServerLog } from "../../src/upstream/server-log.ts";

test("cancelled calls are bounded, and still show every key whose work may be going on", async () => {
  let posts = 0;
  const post = () => new Promise<void>(() => posts++);
  const frozen = { hasRequestStreams: false, request() {}, post, async close() {} };
  const channel = new Channel(() => frozen, new ServerLog());
  for (let call = 1; call <= 20_000; call++) {
    const cancelled = new Signal();
    const keyId = call === 5000 ? "rare" : "common";
    const caller = { agentId: "1", keyId, via: "mcp", capabilities: {}, cancelled, gone: cancelled } as const;
    channel.request("tools/call", new Map(), { caller, cancelled, timeoutMs: 300_000 }).catch(() => {});
    cancelled.fire();
  }
  expect(channel.open.size).toBe(MAX_CALLS_IN_FLIGHT + 2);
  expect(posts).toBeLessThan(5000);

  for (let id = 1; id <= MAX_CALLS_IN_FLIGHT; id++)
    channel.received(`{"jsonrpc":"2.0","id":${id},"result":{}}` as RawJson);
  expect([...channel.open.values()].map(({ caller }) => caller?.keyId).sort()).toEqual(["common", "rare"]);
  await channel.close();
  expect(channel.open.size).toBe(0);
});
