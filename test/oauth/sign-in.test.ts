import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { TestHub } from "../support/hub.ts";
import { consentAt, startIssuer } from "./issuer.ts";
import { startProtectedServer } from "./protected-server.ts";
import { SECRET, setScene } from "./scene.ts";

const PATIENCE = { timeout: 20_000 };
const TEN_OK = Array(10).fill("ok");

let hub: TestHub;
beforeAll(async () => {
  hub = await TestHub.start({ env: { CLIENT_SECRET: SECRET } });
});
afterAll(() => hub.dispose());

const tenTimes = (call: () => Promise<string>) => Promise.all(TEN_OK.map(() => call()));

test("signs in with PKCE, also across a restart, and keeps the tokens sealed", async () => {
  const { issuer, remote, created, start, view, call } = await setScene(hub);
  expect(created).toMatchObject({ lastStatus: "needs_auth", lastError: expect.stringContaining("oauth/start") });
  const address = await start();
  expect(Object.fromEntries(new URL(address).searchParams)).toMatchObject({
    code_challenge_method: "S256",
    resource: remote.url,
    scope: "read offline_access",
  });
  const callback = await consentAt(address);
  await hub.restart();

  const pages = await Promise.all([fetch(callback), fetch(callback)]);
  expect(pages.map(({ status }) => status).sort()).toEqual([200, 400]);
  expect(await view()).toMatchObject({ lastStatus: "connected", toolCount: 2 });

  await hub.restart("SIGKILL");
  expect(await call()).toBe("ok");
  expect(issuer.grants).toEqual(["authorization_code"]);
  const files = readdirSync(hub.dataDir, { withFileTypes: true }).filter((entry) => entry.isFile());
  const written = hub.output + files.map(({ name }) => readFileSync(join(hub.dataDir, name), "latin1")).join();
  expect(issuer.secrets.map((secret) => written.includes(secret))).toEqual([false, false]);
});

test("refreshes an expired token once for ten calls, without trying it first", async () => {
  const { issuer, remote, signIn, call } = await setScene(hub);
  issuer.lifetimeSeconds = 4;
  await signIn();
  issuer.lifetimeSeconds = 3600;
  await expect.poll(() => issuer.find(issuer.secrets[0]!), PATIENCE).toBeUndefined();
  // The issuer counts whole seconds, so its token may end up to one before the hub expects it.
  const expiredAt = Date.now();
  await expect.poll(() => Date.now() - expiredAt, PATIENCE).toBeGreaterThan(1000);
  const { refusals } = remote;

  expect(await tenTimes(call)).toEqual(TEN_OK);
  expect(issuer.grants).toEqual(["authorization_code", "refresh_token"]);
  expect(remote).toMatchObject({ calls: 10, refusals });
});

test("refreshes a refused token once for the connections of several agents and a test", async () => {
  const { issuer, remote, path, signIn, call } = await setScene(hub, { isolation: "per-agent" });
  await signIn();
  const other = await hub.addAgent("other", ["*"]);
  await issuer.dropAccessTokens();

  const outcomes = await Promise.all([
    tenTimes(call),
    tenTimes(() => call("read", other.id)),
    hub.api("POST", `${path}/test`),
  ]);
  expect(outcomes).toMatchObject([TEN_OK, TEN_OK, { success: true }]);
  expect(issuer.grants).toEqual(["authorization_code", "refresh_token"]);
  expect(remote.calls).toBe(20);
});

test("asks for a new sign-in after a revocation, as the same client", async () => {
  const { issuer, signIn, view, call } = await setScene(hub);
  await signIn();
  await issuer.revoke();
  expect(await call()).toContain("no longer accepts the sign-in");
  expect((await view()).lastStatus).toBe("needs_auth");

  await signIn();
  expect(await call()).toBe("ok");
  expect(issuer.registrations).toBe(1);
});

test("keeps the sign-in while the issuer is down", async () => {
  const { issuer, signIn, view, call } = await setScene(hub);
  await signIn();
  await issuer.dropAccessTokens();
  issuer.isDown = true;
  expect(await call()).toContain("HTTP 503");
  issuer.isDown = false;
  await expect.poll(async () => (await view()).lastStatus, PATIENCE).toBe("connected");
  expect(await call()).toBe("ok");
});

test("asks for the old and the new scopes when a call needs more", async () => {
  const { signIn, start, view, call } = await setScene(hub);
  await signIn();
  expect(await call("write")).toContain("more access than was granted: write");
  expect((await view()).lastStatus).toBe("needs_auth");
  expect(await call("read")).toBe("ok");
  const scopes = new URL(await start()).searchParams.get("scope")!.split(" ");
  expect(scopes.sort()).toEqual(["offline_access", "read", "write"]);
  await signIn();
  expect(await call("write")).toBe("ok");
});

test("signs in as a pre-registered client, whose secret is masked and stays with its issuer", async () => {
  const { issuer, remote, created, path, signIn, call } = await setScene(hub, {
    oauth: { clientId: "registered", clientSecret: SECRET },
  });
  expect(created.oauth).toEqual({ clientId: "registered", clientSecret: "a-s****ters" });
  await hub.api("PUT", path, { ...created, oauth: { ...created.oauth, scope: "read write" } });
  await signIn();
  await issuer.dropAccessTokens();
  await hub.api("POST", "/mcp/servers/test", { id: created.id, oauth: { clientId: "mistyped" } });
  expect(await call("write")).toBe("ok");
  expect(issuer.registrations).toBe(0);

  remote.issuer = await startIssuer();
  onTestFinished(remote.issuer.close);
  expect(await call()).toContain("no longer accepts the sign-in");
  expect(await hub.request("POST", `${path}/oauth/start`)).toMatchObject({
    code: 422,
    msg: expect.stringContaining(`belongs to the issuer ${issuer.url}`),
  });
  expect(remote.issuer.requestHeaders.filter((headers) => "authorization" in headers)).toEqual([]);
});

test("gets tokens by itself with client credentials, and proves a new secret before saving it", async () => {
  const oauth = { clientId: "registered", clientSecret: "${CLIENT_SECRET}", grant: "client_credentials" };
  const { issuer, created, path, call } = await setScene(hub, { oauth });
  expect(created).toMatchObject({ lastStatus: "connected", oauth });
  await issuer.dropAccessTokens();
  expect(await tenTimes(call)).toEqual(TEN_OK);
  expect(issuer.grants).toEqual(["client_credentials", "client_credentials"]);
  expect(await call("write")).toBe("ok");

  const edit = await hub.request("PUT", path, { oauth: { ...oauth, clientSecret: "not-the-secret" } });
  expect(edit).toMatchObject({ code: 422, msg: expect.stringContaining("invalid_client") });
  await hub.api("PUT", path, { oauth: { ...oauth, scope: "read write" } });
  expect(await call("write")).toBe("ok");
  expect((await hub.request("POST", `${path}/oauth/start`)).code).toBe(409);
});

test("sends no token to another origin, and erases the tokens when the origin changes", async () => {
  const { issuer, remote, created, path, signIn, start, call } = await setScene(hub);
  await signIn();
  const elsewhere = await startProtectedServer(issuer);
  onTestFinished(elsewhere.close);
  const { url } = elsewhere;

  expect((await hub.api("POST", "/mcp/servers/test", { id: created.id, url })).success).toBe(false);
  expect((await hub.request("PUT", path, { url })).code).toBe(422);
  expect(await call()).toBe("ok");

  const lateCallback = await consentAt(await start());
  expect((await hub.api("PUT", `${path}?force=true`, { url })).lastStatus).toBe("needs_auth");
  expect((await fetch(lateCallback)).status).toBe(409);
  expect(elsewhere.authorizations).toEqual([]);
  expect((await hub.api("PUT", path, { url: remote.url })).lastStatus).toBe("needs_auth");
});

test("signs out", async () => {
  const { path, signIn, call } = await setScene(hub);
  await signIn();
  expect((await hub.api("POST", `${path}/oauth/sign-out`)).lastStatus).toBe("needs_auth");
  expect(await call()).toContain("asks for a sign-in");
});

test("shows no token that a server echoes, and keeps its headers from the issuer", async () => {
  const { issuer, remote, path, signIn } = await setScene(hub, { headersJson: { "x-team": "blue" } });
  await signIn();
  remote.echoesToken = true;
  expect((await hub.api("POST", `${path}/test`)).message).toContain("Cannot use ****");
  expect((await hub.api("POST", `${path}/refresh`)).lastError).toContain("Cannot use ****");
  expect(issuer.requestHeaders.filter((headers) => "x-team" in headers)).toEqual([]);
});

test("shows an issuer's refusal as text, and takes no answer from another issuer", async () => {
  const { issuer, start } = await setScene(hub);
  const answer = async (query: Record<string, string>) => {
    const state = new URL(await start()).searchParams.get("state")!;
    const page = await fetch(`${hub.url}/oauth/callback?${new URLSearchParams({ state, ...query })}`);
    expect(page.status).toBe(400);
    return page.text();
  };
  const refusal = { error: "access_denied", error_description: "<b>No</b>" };
  expect(await answer({ ...refusal, iss: issuer.url })).toContain("access_denied: &lt;b&gt;No&lt;/b&gt;");
  expect(await answer({ ...refusal, iss: `${issuer.url}/` })).not.toContain("access_denied");
  expect(await answer({ state: "made-up", code: "x" })).toContain("unknown");
});

test.each([{ Authorization: "Bearer wrong" }, { "X-Api-Key": "wrong" }])(
  "a refused %j is no call to sign in",
  async (headersJson) => {
    const { created } = await setScene(hub, { headersJson });
    expect(created).toMatchObject({ lastStatus: "error", lastError: expect.stringContaining("HTTP 401") });
  },
);
