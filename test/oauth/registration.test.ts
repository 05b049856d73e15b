import { expect, onTestFinished, test } from "vitest";
import { DEFAULT_SERVER_SETTINGS } from "../../src/domain/server.ts";
import { oauthTarget } from "../../src/upstream/oauth/oauth-target.ts";
import { SignIn } from "../../src/upstream/oauth/sign-in.ts";
import { ServerLog } from "../../src/upstream/server-log.ts";
import { startIssuer } from "./issuer.ts";
import { startProtectedServer } from "./protected-server.ts";

/** Begins a sign-in for a hub with this public URL, which nothing connects to. */
async function beginAt(publicUrl: string) {
  const issuer = await startIssuer();
  const remote = await startProtectedServer(issuer);
  for (const { close } of [issuer, remote]) onTestFinished(close);
  const [url, log] = [new URL(remote.url), new ServerLog()];
  const target = oauthTarget(DEFAULT_SERVER_SETTINGS, { url, headers: {} }, {}, log.redactor);
  const record = { binding: target.binding, challenge: { resourceMetadataUrl: `${url.origin}/metadata` } };
  return new SignIn(target, log, new AbortController().signal).begin(record, `${publicUrl}/oauth/callback`, "state");
}

test.each([
  ["http://127.0.0.1:18088", "native"],
  ["http://localhost:18088", "native"],
  ["https://localhost:8443", "web"],
  ["https://127.0.0.1:8443", "web"],
  ["https://hub.example.com", "web"],
])("a hub at %s registers as a %s application", async (publicUrl, application_type) => {
  expect((await beginAt(publicUrl)).begun.grant.registration?.client).toMatchObject({ application_type });
});

test("a refused registration is told in words", async () => {
  await expect(beginAt("https://hub.example.com/#")).rejects.toThrow(
    /^OAuth failed\. The issuer answered invalid_redirect_uri: redirect_uris must not contain fragments/,
  );
});
