import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";
import type { FakeServer } from "../support/fake-server.ts";
import { test } from "./harness.ts";

/** Settings that start the fake server from a shell script called `name`, in which the server is `"$@"`. */
function behindScript({ folder, settings }: FakeServer, name: string, script: string) {
  const command = join(folder, name);
  writeFileSync(command, `#!/bin/sh\n${script}\n`, { mode: 0o700 });
  return { command, argsJson: [settings.command, ...settings.argsJson!], connectTimeoutSeconds: 15 };
}

/** A script that hands its input to the server, unless that starts with the probe. */
const onProbe = (reaction: string) =>
  `read -r first\ncase "$first" in *server/discover*) ${reaction};; esac\n{ echo "$first"; cat; } | "$@"`;
const HANG = "sleep 600";
const REFUSE = `echo '{"jsonrpc":"2.0","id":1,"error":{"code":-32601,"message":"No"}}'`;

describe.concurrent("an old server that the probe leaves silent for good", () => {
  test.for([
    ["hangs", "server", HANG],
    ["reads on", "server", "cat >/dev/null"],
    ["refuses, and then hangs", "server", `${REFUSE}; ${HANG}`],
    ["hangs behind a launcher", "npx", HANG],
  ] as const)("connects: it %s", async ([, name, reaction], { yard, expect }) => {
    const fake = await yard.fake();
    const server = await yard.host(fake, behindScript(fake, name, onProbe(reaction)));
    expect(await server.view()).toMatchObject({ lastStatus: "connected", lastError: null });
    await server.act();
    expect(await server.hub.api("POST", `${server.path}/test`)).toMatchObject({ success: true });
    await server.toggle(false);
    expect(server.held()).toBe(0);
  });

  test("is gone before its successor needs its lock, and is not probed again", async ({ yard, expect }) => {
    const fake = await yard.fake();
    const script = `exec 9>"$0.lock"; flock -n 9 || exit 1\n${onProbe(`echo probed >&2; ${HANG}`)}`;
    const server = await yard.host(fake, behindScript(fake, "server", script));
    expect(await server.view()).toMatchObject({ lastStatus: "connected" });
    await server.hub.api("POST", `${server.path}/refresh?force=true`);
    await server.act();
    expect((await server.logs()).match(/probed/g)).toHaveLength(1);
  });
});

describe.concurrent("a server that is only slow to start", () => {
  const SLOW_START = 'echo starting >&2; sleep 11; exec "$@"';

  test.for(["legacy", "modern"] as const)("still connects: %s", async (era, { yard, expect }) => {
    const fake = await yard.fake({ era });
    const server = await yard.host(fake, { ...behindScript(fake, "server", SLOW_START), connectTimeoutSeconds: 20 });
    expect(await server.view()).toMatchObject({ lastStatus: "connected" });
  });

  test("is not interrupted while its launcher may be downloading it", async ({ yard, expect }) => {
    const fake = await yard.fake();
    const server = await yard.host(fake, { ...behindScript(fake, "npx", SLOW_START), connectTimeoutSeconds: 20 });
    expect(await server.view()).toMatchObject({ lastStatus: "connected" });
    expect((await server.logs()).match(/starting/g)).toHaveLength(1);
  });
});
