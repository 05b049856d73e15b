import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ADMIN_TOKEN, TestHub } from "../support/hub.ts";
import { plainServer } from "../support/plain-server.ts";

let hub: TestHub;
let untouched: unknown;
const everything = () =>
  Promise.all(["/mcp/servers", "/agents", "/agents/1/tools", "/agents/1/keys"].map((path) => hub.api("GET", path)));

beforeAll(async () => {
  hub = await TestHub.start();
  await hub.addServer(plainServer("My Files"));
  untouched = await everything();
});
afterAll(() => hub.dispose());

const server = (fields: object) => ({ name: "new", command: "x", ...fields });
const nested = (depth: number) => `{"a":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;

test.each<[string, string, unknown, number, RegExp]>([
  ["POST", "/mcp/servers", '{"name": "a",}', 400, /not valid JSON: unexpected character at byte 14/],
  ["POST", "/mcp/servers", '{"name": "a", "name": "b"}', 400, /"name" occurs twice/],
  ["POST", "/mcp/servers", new Uint8Array([0x22, 0xff, 0x22]), 400, /not UTF-8/],
  ["POST", "/mcp/servers", [], 400, /^body: expected object/],
  ["POST", "/mcp/servers", nested(257), 400, /deeper than 256/],
  ["POST", "/mcp/servers", { command: "x" }, 400, /^name: required/],
  ["POST", "/mcp/servers", server({ name: "a/b" }), 400, /^name: must be 1 to 128 letters/],
  ["POST", "/mcp/servers", server({ name: "x".repeat(129) }), 400, /^name:/],
  ["POST", "/mcp/servers", server({ name: " my files " }), 409, /"My Files" already exists/],
  ["POST", "/mcp/servers", server({ name: "My.Files" }), 409, /tool prefix My_Files/],
  ["POST", "/mcp/servers", server({ alias: "workspace" }), 409, /^alias:/],
  ["POST", "/mcp/servers", server({ comand: "x" }), 400, /^comand: unknown field/],
  ["POST", "/mcp/servers", server({ constructor: 1 }), 400, /^constructor: unknown field/],
  ["POST", "/mcp/servers", server({ enabled: "yes" }), 400, /^enabled: expected boolean/],
  ["POST", "/mcp/servers", server({ transport: "http" }), 400, /^transport:.*streamable_http/],
  ["POST", "/mcp/servers", server({ connectTimeoutSeconds: 0 }), 400, /^connectTimeoutSeconds:.*1 to 300/],
  ["POST", "/mcp/servers", server({ readTimeoutSeconds: 301 }), 400, /^readTimeoutSeconds:.*5 to 300/],
  ["POST", "/mcp/servers", server({ argsJson: "[broken" }), 400, /^argsJson: is not valid JSON text/],
  ["POST", "/mcp/servers", server({ argsJson: {} }), 400, /^argsJson: expected array/],
  ["POST", "/mcp/servers", server({ argsJson: ["a\0b"] }), 400, /^argsJson\[0\]:.*NUL/],
  ["POST", "/mcp/servers", server({ envJson: { A: {} } }), 400, /^envJson\.A: must be a string/],
  ["POST", "/mcp/servers", server({ envJson: '{"ID": 12345678901234567890}' }), 400, /^envJson\.ID:.*15 digits/],
  ["POST", "/mcp/servers", server({ envJson: { A: "****" } }), 400, /^envJson: the mask/],
  ["POST", "/mcp/servers", server({ headersJson: { "A B": "c" } }), 400, /^headersJson.*header name/],
  ["POST", "/mcp/servers", server({ headersJson: { A: "b\r\nC: d" } }), 400, /^headersJson\.A: must be one line/],
  ["POST", "/mcp/servers", { name: "new", url: "http://127.0.0.1/" }, 400, /^command: required.*set transport/],
  ["POST", "/mcp/servers", server({ transport: "sse", url: "ftp://127.0.0.1" }), 400, /^url:/],
  ["PUT", "/mcp/servers/2", { command: "" }, 400, /^command: required/],
  ["PUT", "/mcp/servers/2", { name: "WORKSPACE" }, 409, /already exists/],
  ["PUT", "/mcp/servers/2?forse=true", {}, 400, /^forse: unknown/],
  ["PUT", "/mcp/servers/2/toggle?enabled=maybe", undefined, 400, /^enabled: must be true or false/],
  ["PUT", "/mcp/servers/99", {}, 404, /no server with the id "99"/],
  ["DELETE", "/mcp/servers/1", undefined, 403, /built in/],
  ["GET", "/agents/abc", undefined, 404, /no agent/],
  ["POST", "/agents", { name: "Default" }, 409, /already exists/],
  ["PUT", "/agents/1/tools", {}, 400, /expected array/],
  ["PUT", "/agents/1/tools", ["current_time", "gone__a", "My_Files__b"], 400, /gone__a, My_Files__b/],
  ["PUT", "/agents/1/tools", ["*", { toolName: "*", enabled: false }], 400, /bound twice/],
  ["POST", "/agents/1/tools/My_Files__echo/call", [], 400, /must be an object/],
  ["POST", "/agents/1/keys", { expiresAt: "2001-01-01T00:00:00Z" }, 400, /^expiresAt: must be in the future/],
  ["POST", "/agents/1/keys", { expiresAt: "tomorrow" }, 400, /^expiresAt: must be a time/],
  ["DELETE", "/agents/1/keys/7", undefined, 404, /no key/],
  ["GET", "/nothing", undefined, 404, /no route/],
])("%s %s (case %#) is refused, and changes nothing", async (method, path, body, code, message) => {
  expect(await hub.request(method, path, body)).toEqual({ code, msg: expect.stringMatching(message), data: null });
  expect(await everything()).toEqual(untouched);
});

test("arguments may be nested as deep as the limit, and have a byte-order mark", async () => {
  expect((await hub.call("1", "My_Files__echo", `\uFEFF${nested(250)}`)).structuredContent.tool).toBe("echo");
});

const send = (path: string, headers: object, body?: Buffer[]) =>
  new Promise<{ status?: number; text: string }>((resolve, reject) => {
    const options = { method: body ? "POST" : "GET", headers: { authorization: `Bearer ${ADMIN_TOKEN}`, ...headers } };
    const outgoing = request(hub.url + path, options, async (response) => {
      resolve({ status: response.statusCode, text: (await response.toArray()).join("") });
    });
    for (const chunk of body ?? []) outgoing.write(chunk);
    outgoing.on("error", reject).end();
  });

test("a body over the limit is refused, whether its length is stated or not", async () => {
  const chunks = Array(17).fill(Buffer.alloc(1024 * 1024, " "));
  for (const headers of [{}, { "content-length": 17 * 1024 * 1024 }]) {
    expect(await send("/api/v1/agents", headers, chunks)).toEqual({
      status: 413,
      text: expect.stringContaining("16 MiB"),
    });
  }
});

test.each([
  [{ host: "evil.example" }, 403, /Host/],
  [{ host: "localhost.evil.example:80" }, 403, /Host/],
  [{ origin: "https://evil.example" }, 403, /Origin/],
  [{ origin: "null" }, 403, /Origin/],
  [{ authorization: "" }, 401, /Bearer/],
  [{ authorization: "Bearer wrong" }, 401, /wrong|unknown/],
])("%j is refused by the API and by the endpoint", async (headers, status, message) => {
  for (const path of ["/api/v1/agents", "/mcp"])
    expect(await send(path, headers)).toEqual({ status, text: expect.stringMatching(message) });
});

test("an agent's key opens no admin route, and the admin token is no agent's key", async () => {
  const { key } = await hub.addAgent("other", []);
  expect((await hub.request("GET", "/agents", undefined, key)).code).toBe(401);
  expect((await send("/mcp", {})).status).toBe(401);
});

test("the health checks take any host, and no token", async () => {
  for (const path of ["/healthz", "/readyz"])
    expect((await send(path, { host: "balancer", authorization: "" })).status).toBe(200);
});
