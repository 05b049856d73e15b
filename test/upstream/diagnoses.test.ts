import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe } from "vitest";
import { storedBytes } from "../oversight/support.ts";
import { TOOLYARD } from "../support/hub.ts";
import { openFiles } from "../support/processes.ts";
import { freePort } from "../support/real-servers.ts";
import { eventually, test } from "./harness.ts";

const NO_DNS = fileURLToPath(new URL("../fixtures/no-dns.cjs", import.meta.url));
const A_FILE = fileURLToPath(import.meta.url);
const http = { transport: "streamable_http" } as const;
const sse = { transport: "sse" } as const;

describe.concurrent("lastError and a test give the cause and the mend", () => {
  test.for<[string, object, object, RegExp]>([
    [
      "a missing command",
      {},
      { command: "no-such-program" },
      /^Command not found: no-such-program.*PATH searched: .*\/bin/,
    ],
    ["a command below a file", {}, { command: `${A_FILE}/x` }, /^Command not found/],
    ["a file that is no program", {}, { command: A_FILE }, /^The command could not be run.*EACCES/],
    [
      "arguments past the system's limit",
      {},
      { argsJson: ["a".repeat(200_000)] },
      /^The arguments and env are too long/,
    ],
    ["a missing cwd", {}, { cwd: "/no/such/folder" }, /^The working folder does not exist: \/no\/such\/folder/],
    ["a file as cwd", {}, { cwd: A_FILE }, /^The working folder cannot be entered.*ENOTDIR/],
    ["an unset variable", {}, { envJson: { A: "${NOT_SET_ANYWHERE}" } }, /^The variable NOT_SET_ANYWHERE is not set/],
    ["no tools", { tools: [] }, {}, /The server offers no tools/],
    ["too many tools", { toolCount: 10_000, pageSize: 5000 }, { idleTimeoutSeconds: 1 }, /more than 10000 tools/],
    ["a 401", { ...http, refuseWith: 401 }, { headersJson: { authorization: "Bearer old" } }, /HTTP 401.*headersJson/],
    ["a 403", { ...sse, refuseWith: 403 }, {}, /HTTP 403.*headersJson/],
    ["a wrong path", { ...http, refuseWith: 404 }, {}, /HTTP 404.*url's path.*No entry/],
    ["an unknown certificate", { ...http, tls: true }, {}, /^The certificate is not trusted.*NODE_EXTRA_CA_CERTS/],
    ["SSE taken for streamable HTTP", sse, http, /Set transport to "sse"/],
    ["streamable HTTP taken for SSE", http, sse, /Set transport to "streamable_http"/],
    ["a url that is none", http, { url: "${HOME}" }, /^The url is not an http/],
    [
      "a header that cannot be sent",
      http,
      { headersJson: { a: "${NOT_SET_ANYWHERE:-ключ}" } },
      /^A header cannot be sent: a /,
    ],
  ])("%s", async ([, quirks, settings, diagnosis], { yard, expect }) => {
    const server = await yard.host(quirks, settings);
    expect((await server.view()).lastError).toMatch(diagnosis);
    expect((await server.hub.api("POST", `${server.path}/test`)).message).toMatch(diagnosis);
  });

  test("a first npx run", async ({ yard, expect }) => {
    const fake = await yard.fake();
    writeFileSync(join(fake.folder, "npx"), "#!/bin/sh\ncat >/dev/null\n", { mode: 0o700 });
    const server = await yard.host(fake, { command: join(fake.folder, "npx"), connectTimeoutSeconds: 1 });
    expect((await server.view()).lastError).toMatch(/^Timed out connecting.*npx run downloads/);
  });

  test("a closed port, the server's or a proxy's", async ({ yard, expect }) => {
    const closed = `127.0.0.1:${await freePort()}`;
    const direct = await yard.host(http, { url: `http://${closed}/mcp` });
    const hub = await yard.ownHub({ env: { http_proxy: `http://${closed}`, no_proxy: "" } });
    for (const server of [direct, await yard.host(http, {}, hub)]) {
      expect((await server.view()).lastError).toContain(`The connection was refused by ${closed}.`);
    }
  });

  test("an unknown host", async ({ yard, expect }) => {
    const hub = await yard.ownHub({ command: [process.execPath, "-r", NO_DNS, TOOLYARD], env: { no_proxy: "*" } });
    const server = await yard.host(http, { url: "http://toolyard.invalid/mcp" }, hub);
    expect((await server.view()).lastError).toContain("not found in DNS: toolyard.invalid.");
  });

  test("no file descriptors left, until there are", async ({ yard, expect }) => {
    const hub = await yard.ownHub();
    const server = await yard.host({}, { enabled: false }, hub);
    await hub.api("POST", "/mcp/servers/test", { command: "/no/such/program", cwd: "/no/such/folder" });
    const limitFiles = (count: number) => execFileSync("prlimit", [`--pid=${hub.process.pid}`, `--nofile=${count}:`]);
    limitFiles(openFiles(hub.process.pid!).length + 1);
    expect((await server.toggle(true)).lastError).toMatch(/^The system has no room for another process \(EMFILE\)/);
    limitFiles(1024);
    await server.reaches("connected");
  });
});

describe.concurrent("no secret is in a reply, a log or a file", () => {
  const SECRETS = {
    env: "env-Secret-1",
    argument: "argument-Secret-2",
    proxy: "proxy-Secret-3",
    password: "pass/Secret-4",
    query: "query-Secret-5",
  };

  test("though servers repeat them", async ({ yard, expect }) => {
    const hub = await yard.ownHub({ env: { HTTPS_PROXY: `http://me:${SECRETS.proxy}@127.0.0.1:1`, no_proxy: "*" } });
    const [local, remote] = [
      await yard.fake({ exitAtOnce: "Bad: ALL" }),
      await yard.fake({ ...http, refuseWith: 500 }),
    ];
    const argsJson = [...local.settings.argsJson!, "--token", SECRETS.argument];
    const url = `${remote.url.replace("//", `//me:${encodeURIComponent(SECRETS.password)}@`)}?api_key=${SECRETS.query}`;
    const servers = [
      await yard.host(local, { argsJson, envJson: { API_TOKEN: SECRETS.env } }, hub),
      await yard.host(remote, { url }, hub),
      await yard.host({ ...http, failList: `Wrong password ${SECRETS.password}` }, {}, hub),
      await yard.host({}, { envJson: { API_TOKEN: SECRETS.env } }, hub),
    ];
    const [, , echoing, chatty] = servers;
    await echoing!.edit({ url: echoing!.fake.url.replace("//", `//me:${encodeURIComponent(SECRETS.password)}@`) });
    // The lines are cut at several lengths, and a secret stands across each.
    for (const length of [1024, 2000, 16_000, 16_384]) {
      const line = `${"w ".repeat(length / 2 - 5)}${SECRETS.env}${" w".repeat(9000)}\n`;
      await chatty!.act({ stdout: line, stderr: line });
    }
    const shown = [];
    for (const server of servers.slice(0, 3)) {
      const { lastError } = await eventually(() => server.reaches("error"));
      expect(lastError).toContain("****");
      shown.push(await server.view(), await hub.api("POST", `${server.path}/test`));
    }
    for (const server of [servers[0]!, servers[1]!, chatty!]) shown.push(await server.logs());
    const encoded = Buffer.from(`me:${SECRETS.password}`).toString("base64");
    expect(JSON.stringify([shown, hub.output]).match(new RegExp(`.{20}(-Sec|Secret-|${encoded})`, "g"))).toBeNull();
    expect(storedBytes(hub).match(/(env|argument|proxy|query)-Secret/g)).toBeNull();
  });
});
