import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { until } from "../gateway/puppet.ts";
import { ADMIN_TOKEN, TestHub } from "../support/hub.ts";
import { everythingOverStdio, freePort } from "../support/real-servers.ts";
import { addToken, followEvents } from "./support.ts";

let hub: TestHub;
beforeAll(async () => {
  hub = await TestHub.start();
});
afterAll(() => hub.dispose());

async function signIn(body: object, url = hub.url) {
  const response = await fetch(`${url}/api/v1/session`, { method: "POST", body: JSON.stringify(body) });
  const setCookie = response.headers.get("set-cookie") ?? "";
  return { ...((await response.json()) as any), setCookie, cookie: setCookie.split(";")[0] };
}

async function withCookie(cookie: string, method = "GET", headers: object = { "x-toolyard-console": "1" }) {
  return (await fetch(`${hub.url}/api/v1/session`, { method, headers: { cookie, ...headers } })).status;
}

test("a viewer and an approver can change nothing but their own session and approvals", async () => {
  const { paths } = (await (await fetch(`${hub.url}/api/v1/openapi.json`)).json()) as any;
  const routes = Object.entries<object>(paths).flatMap(([path, operations]) =>
    Object.keys(operations).map((method) => [method.toUpperCase(), path.slice("/api/v1".length)] as const),
  );
  const forAdmins = routes.filter(([method, path]) =>
    method === "GET"
      ? /^\/(tokens|conversations|export|backup|calls\/\{)/.test(path)
      : !/^\/(session|approvals)/.test(path),
  );
  expect(forAdmins.length).toBeGreaterThan(15);
  for (const role of ["viewer", "approver"]) {
    const { token } = await addToken(hub, `a ${role}`, role);
    expect((await hub.request("GET", "/mcp/servers", undefined, token)).code).toBe(200);
    for (const [method, path] of forAdmins) {
      const { code } = await hub.request(method, path.replace(/\{\w+\}/g, "1"), undefined, token);
      expect(`${method} ${path} ${code}`).toBe(`${method} ${path} 403`);
    }
  }
});

test("a token outlasts a restart, has a name of its own, and is shown once", async () => {
  const { token } = await addToken(hub, "Deploy", "admin");
  for (const name of ["deploy", "Admin"])
    expect((await hub.request("POST", "/tokens", { name, role: "viewer" })).code).toBe(409);
  await hub.restart();
  const { code, data } = await hub.request("GET", "/tokens", undefined, token);
  expect(code).toBe(200);
  expect(JSON.stringify(data)).not.toContain(token);
});

test("a request whose body is still to come is cut off when its token is revoked", async () => {
  const { id, token } = await addToken(hub, "slow", "admin");
  const headers = { authorization: `Bearer ${token}`, expect: "100-continue" };
  const slow = request(`${hub.url}/api/v1/tokens`, { method: "POST", headers });
  await once(slow, "continue");
  const failure = once(slow, "error");
  await hub.api("DELETE", `/tokens/${id}`);
  expect(await failure).toMatchObject([{ code: "ECONNRESET" }]);
});

test("the log of changes names the token and the fields, and no value", async () => {
  const { token } = await addToken(hub, "ops", "admin");
  const settings = { name: "logged", command: "x", envJson: { KEY: "hunter2-hunter2" }, enabled: false };
  await hub.request("POST", "/mcp/servers", settings, token);
  const page = await hub.api("GET", "/changes?limit=1");
  expect(page.changes).toMatchObject([
    { tokenName: "ops", method: "POST", subject: "logged", fields: ["name", "command", "envJson", "enabled=false"] },
  ]);
  const next = await hub.api("GET", `/changes?limit=1&cursor=${page.nextCursor}`);
  expect(next.changes).toMatchObject([{ tokenName: "admin", path: "/api/v1/tokens", subject: "ops" }]);
  expect(JSON.stringify(await hub.api("GET", "/changes"))).not.toMatch(/hunter2|tyt_/);
});

test("a cookie counts only with the console's header, and dies with its token", async () => {
  const { id, token } = await addToken(hub, "browser", "approver");
  const { data, cookie, setCookie } = await signIn({ token });
  expect(data).toEqual({ name: "browser", role: "approver" });
  expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);
  expect(setCookie).not.toContain(token);
  expect(await withCookie(cookie)).toBe(200);
  expect(await withCookie(cookie, "GET", {})).toBe(401);
  await hub.api("DELETE", `/tokens/${id}`);
  expect(await withCookie(cookie)).toBe(401);
  expect((await signIn({ token })).code).toBe(401);
});

test("signing out ends that session alone, copies of its cookie included", async () => {
  const [one, other] = [await signIn({ token: ADMIN_TOKEN }), await signIn({ token: ADMIN_TOKEN })];
  await withCookie(one.cookie, "DELETE");
  expect([await withCookie(one.cookie), await withCookie(other.cookie)]).toEqual([401, 200]);
});

test("the cookie is Secure behind an https address", async () => {
  const port = await freePort();
  const behindProxy = await TestHub.start({ args: ["--port", `${port}`, "--public-url", "https://localhost"] });
  const { setCookie } = await signIn({ token: ADMIN_TOKEN }, `http://127.0.0.1:${port}`);
  await behindProxy.dispose();
  expect(setCookie).toContain("Secure");
});

test("a link signs in once, with the role of whoever made it", async () => {
  const { token } = await addToken(hub, "linked", "viewer");
  const { url } = (await hub.request("POST", "/session/links", undefined, token)).data;
  const [base, code] = url.split("/#code=");
  expect(base).toBe(hub.url);
  expect((await signIn({ code })).data).toEqual({ name: "linked", role: "viewer" });
  expect((await signIn({ code })).code).toBe(401);
});

test("events tell of servers, agents and log lines, until the token is revoked or the hub stops", async () => {
  const server = await hub.addServer({ name: "followed", ...everythingOverStdio() });
  const { id, token } = await addToken(hub, "follower", "viewer");
  const [stream, admins] = [await followEvents(hub, `?logs=${server.id}`, token), await followEvents(hub)];
  const agent = await hub.api("POST", "/agents", { name: "new" });
  await hub.api("PUT", `/mcp/servers/${server.id}/toggle?enabled=false`);
  await stream.next({ type: "agent", agentId: agent.id });
  await stream.next({ type: "server", server: expect.objectContaining({ lastStatus: "disconnected" }) });
  const lines = () => stream.events.flatMap(({ entries = [] }) => entries).map(({ message }) => message);
  await until(() => expect(lines()).toContain("Status: disconnected."));
  expect(lines()).not.toContain("Status: connected.");

  await hub.api("DELETE", `/tokens/${id}`);
  await stream.ended;
  expect(await hub.stop()).toBe(0);
  await admins.ended;
  expect(admins.events.map(({ type }) => type)).not.toContain("log");
});
