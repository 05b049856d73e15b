import { describe } from "vitest";
import { eventually, test } from "./harness.ts";
import { startProxy } from "./proxy.ts";

const HTTP_TRANSPORTS = ["streamable_http", "sse"] as const;
const NO_PROXIES = { http_proxy: undefined, https_proxy: undefined, no_proxy: undefined };

describe.concurrent("streamable HTTP", () => {
  const transport = "streamable_http";

  test.for([404, 400])(
    "a restart and a %i give one handshake, and each call runs once",
    async (lostSessionStatus, { yard, expect }) => {
      const server = await yard.host({ transport, lostSessionStatus, noNoticeStream: true });
      await server.fake.restart();
      const ids = ["a", "b", "c", "d", "e"];
      await Promise.all(ids.map((id) => server.act({ id })));
      expect(ids.map((id) => server.fake.runs(id))).toEqual([1, 1, 1, 1, 1]);
      expect(server.fake.journal("greeting")).toHaveLength(2);
    },
  );

  test.for([400, 404, 500])(
    "a call that ran and failed with HTTP %i is not sent again",
    async (status, { yard, expect }) => {
      const server = await yard.host({ transport });
      await server.call({ id: "once", status, fail: "The order was placed, but not confirmed" }).catch(() => {});
      expect(server.fake.runs("once")).toBe(1);
      expect(server.fake.journal("greeting")).toHaveLength(1);
    },
  );

  test.for(["legacy", "modern"] as const)(
    "%s: a stream with no result fails only its call",
    async (era, { yard, expect }) => {
      const server = await yard.host({ transport, era }, { readTimeoutSeconds: 300 });
      const connectedAt = await server.connectedAt();
      await expect(server.act({ id: "cut", cutStream: true })).rejects.toThrow(
        "ended its event stream without an answer",
      );
      await server.act();
      expect(server.fake.runs("cut")).toBe(1);
      expect(await server.connectedAt()).toBe(connectedAt);
    },
  );

  test.for(["legacy", "modern"] as const)(
    "%s: a restart with other tools is noticed with no call",
    async (era, { yard, expect }) => {
      const server = await yard.host({ transport, era });
      server.fake.set({ toolCount: 2 });
      await server.fake.restart();
      await eventually(async () => expect(await server.tools()).toHaveLength(3));
    },
  );

  test("streams that stay open after their answers hold no sockets", async ({ yard, expect }) => {
    const server = await yard.host({ transport });
    for (let call = 0; call < 20; call++) await server.act({ keepStreamOpen: true });
    await eventually(() => expect(server.held()).toBeLessThan(4));
  });
});

describe.concurrent("SSE", () => {
  test("a dropped stream fails its call, and gives a new handshake", async ({ yard, expect }) => {
    const server = await yard.host({ transport: "sse" });
    const before = await server.act();
    await expect(server.act({ id: "cut", cutStream: true })).rejects.toThrow("ended its event stream");
    expect((await server.act()).session).not.toBe(before.session);
    expect(server.fake.runs("cut")).toBe(1);
  });

  test.for([404, 400])(
    "a session that is forgotten with a %i is made anew",
    async (lostSessionStatus, { yard, expect }) => {
      const server = await yard.host({ transport: "sse", lostSessionStatus });
      server.fake.signal("SIGUSR2");
      await eventually(() => expect(server.fake.journal("forgot")).toHaveLength(1));
      await server.act({ id: "once" });
      expect(server.fake.runs("once")).toBe(1);
    },
  );

  test("an endpoint on another origin is sent nothing", async ({ yard, expect }) => {
    const other = await yard.fake({ transport: "sse" });
    const server = await yard.host({ transport: "sse", endpointOrigin: new URL(other.url).origin });
    expect((await server.view()).lastError).toContain("another origin");
    expect(other.journal("socket")).toEqual([]);
  });
});

describe.concurrent.each(HTTP_TRANSPORTS)("%s", (transport) => {
  test("follows a redirect within its origin only", async ({ yard, expect }) => {
    const server = await yard.host(
      { transport, redirects: { "/mcp": "/moved" } },
      { headersJson: { "x-label": "kept" } },
    );
    expect(await server.act()).toMatchObject({ label: "kept" });

    const other = await yard.fake({ transport });
    server.fake.set({ redirects: { "/mcp": other.url } });
    expect((await server.hub.api("POST", `${server.path}/test`)).message).toContain(
      `another origin: ${new URL(other.url).origin}`,
    );
    expect(other.journal("socket")).toEqual([]);

    server.fake.set({ redirects: { "/mcp": "/mcp" } });
    expect((await server.hub.api("POST", `${server.path}/test`)).message).toContain("HTTP 307");
  });

  test("goes through HTTP_PROXY and HTTPS_PROXY, but for NO_PROXY", async ({ yard, expect }) => {
    const [plainProxy, tlsProxy] = [await startProxy(), await startProxy()];
    const [plain, tls, direct] = await Promise.all([
      yard.fake({ transport }),
      yard.fake({ transport, tls: true }),
      yard.fake({ transport }),
    ]);
    const env = { HTTP_PROXY: plainProxy.url, HTTPS_PROXY: tlsProxy.url, NO_PROXY: `127.0.0.1:${direct.port}` };
    const hub = await yard.ownHub({ env: { ...NO_PROXIES, ...env, NODE_EXTRA_CA_CERTS: tls.certificate } });
    for (const fake of [plain, tls, direct]) await (await yard.host(fake, {}, hub)).act();
    const portsOf = ({ asked }: typeof plainProxy) => [...new Set(asked.map(({ port }) => Number(port)))];
    expect([portsOf(plainProxy), portsOf(tlsProxy)]).toEqual([[plain.port], [tls.port]]);
  });

  test("a frozen server does not keep the hub from exiting", async ({ yard, expect }) => {
    const server = await yard.host({ transport }, {}, await yard.ownHub());
    server.fake.signal("SIGSTOP");
    await server.callUntil(AbortSignal.timeout(300), {});
    expect(await server.hub.stop()).toBe(0);
  });
});
