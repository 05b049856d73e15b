import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { TestHub } from "../support/hub.ts";
import { listen } from "./listen.ts";

let hub: TestHub;
beforeAll(async () => {
  hub = await TestHub.start();
});
afterAll(() => hub.dispose());

/** Adds a server that refuses every request but those for its documents. */
async function addServer(documentsAt: (origin: string) => Record<string, unknown>, settings: object = {}) {
  const { url, close } = await listen((request, response) => {
    const document = documentsAt(url)[request.url!];
    if (document) response.end(typeof document === "string" ? document : JSON.stringify(document));
    else response.writeHead(401).end();
  });
  const name = `server-${new URL(url).port}`;
  const server = await hub.api("POST", "/mcp/servers", {
    name,
    transport: "streamable_http",
    url: `${url}/mcp`,
    ...settings,
  });
  onTestFinished(async () => {
    await hub.api("DELETE", `/mcp/servers/${server.id}`);
    close();
  });
  return { ...server, start: () => hub.request("POST", `/mcp/servers/${server.id}/oauth/start`) };
}

const issuerWith = (changes: object) => (origin: string) => ({
  "/.well-known/oauth-authorization-server": {
    issuer: origin,
    authorization_endpoint: `${origin}/authorize`,
    token_endpoint: `${origin}/token`,
    response_types_supported: ["code"],
    code_challenge_methods_supported: ["S256"],
    ...changes,
  },
});

test.each([{}, { "/.well-known/oauth-authorization-server": "<!doctype html>" }])(
  "a server without OAuth metadata keeps the plain diagnosis: %j",
  async (documents) => {
    const server = await addServer(() => documents);
    expect(server).toMatchObject({ lastStatus: "error", lastError: expect.stringContaining("HTTP 401") });
    expect((await server.start()).code).toBe(422);
  },
);

test.each([
  [{ code_challenge_methods_supported: undefined }, "PKCE"],
  [{ code_challenge_methods_supported: ["plain"] }, "PKCE"],
  [{ authorization_endpoint: "app://authorize" }, "not http or https"],
  [{ registration_endpoint: "app://register" }, "not http or https"],
  [{ padding: "x".repeat(2 ** 20) }, "too large"],
  [{}, "set oauth.clientId"],
])("refuses to start a sign-in, case %#", async (changes, cause) => {
  const server = await addServer(issuerWith(changes));
  expect(await server.start()).toMatchObject({ code: 422, msg: expect.stringContaining(cause) });
});

test("names a variable that is not set", async () => {
  const server = await addServer(issuerWith({}), { oauth: { clientId: "id", clientSecret: "${NOT_SET_ANYWHERE}" } });
  expect(server.lastError).toContain("NOT_SET_ANYWHERE");
  expect(await server.start()).toMatchObject({ code: 422, msg: expect.stringContaining("NOT_SET_ANYWHERE") });
});

test.each([
  [{ clientSecret: "secret" }, "oauth.clientId"],
  [{ clientId: "id", grant: "client_credentials" }, "oauth.clientSecret"],
  [{ clientId: "id", clientSecret: "****" }, "oauth.clientSecret"],
  [{ clientMetadataUrl: "http://127.0.0.1/client.json" }, "oauth.clientMetadataUrl"],
  [{ grant: "password" }, "oauth.grant"],
  [{ client_id: "id" }, "oauth.client_id"],
])("refuses the settings %j", async (oauth, field) => {
  const settings = { name: "bad", transport: "streamable_http", url: hub.url, enabled: false, oauth };
  expect(await hub.request("POST", "/mcp/servers", settings)).toMatchObject({
    code: 400,
    msg: expect.stringContaining(field),
  });
});
