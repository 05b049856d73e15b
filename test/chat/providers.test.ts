import { expect, onTestFinished, test } from "vitest";
import { TestHub } from "../support/hub.ts";
import { freePort } from "../support/real-servers.ts";
import { failWith, ScriptedModel } from "./support/scripted-model.ts";
import { API_KEY, setUpYard } from "./support/yard.ts";

const { hub, model, addAgent } = setUpYard({
  env: { MODEL_KEY: "from-the-environment", ANTHROPIC_API_KEY: "ambient" },
});

let count = 0;
const add = (settings: object) =>
  hub.api("POST", "/providers", { name: `p${++count}`, baseUrl: model.url, ...settings });
const probe = ({ id }: { id: string }) => hub.api("POST", `/providers/${id}/test`, { modelName: "m" });

test("secrets are masked, kept when sent back, and taken out of errors", async () => {
  const baseUrl = `${model.url.replace("//", "//me:pass-word-1@")}?api_key=query-secret`;
  const provider = await add({ type: "anthropic", baseUrl, apiKey: API_KEY });
  expect(provider).toMatchObject({
    apiKey: "sk-****ghij",
    baseUrl: baseUrl.replace(/pass-word-1|query-secret/g, "****"),
  });
  await hub.api("PUT", `/providers/${provider.id}`, { ...provider, name: "renamed" });
  model.play(failWith(403, `${API_KEY} pass-word-1 query-secret`));
  expect(await probe(provider)).toMatchObject({
    success: false,
    message: expect.stringMatching(/said: \*{4} \*{4} \*{4}$/),
  });
  expect(model.last).toMatchObject({
    url: "/v1/messages?api_key=query-secret",
    headers: { "x-api-key": API_KEY, authorization: `Basic ${btoa("me:pass-word-1")}` },
  });
  expect((await hub.request("PUT", `/providers/${provider.id}`, { apiKey: "sk-****zzzz" })).code).toBe(400);
});

test("a key may be a reference, and none is taken from the environment unasked", async () => {
  const provider = await add({ apiKey: "${MODEL_KEY}" });
  expect(provider.apiKey).toBe("${MODEL_KEY}");
  await probe(provider);
  expect(model.last.headers.authorization).toBe("Bearer from-the-environment");
  expect((await probe(await add({ apiKey: "$NOT_SET" }))).message).toContain("NOT_SET is not set");
  expect((await probe(await add({ apiKey: "$TOOLYARD_ADMIN_TOKEN" }))).message).toContain("cannot be referred to");
  expect((await probe(await add({ type: "anthropic" }))).success).toBe(true);
  expect(model.seen.filter(({ headers }) => headers["x-api-key"])).toEqual([]);
});

test.each([
  ["anthropic", "", "/v1/messages"],
  ["anthropic", "/v1/", "/v1/messages"],
  ["anthropic", "/proxy/v1/messages", "/proxy/v1/messages"],
  ["openai-compatible", "/v1/", "/v1/chat/completions"],
  ["openai-compatible", "/api/chat/completions", "/api/chat/completions"],
])("an %s address that ends in '%s' is understood", async (type, end, path) => {
  await probe(await add({ type, baseUrl: model.url.replace("/v1", end) }));
  expect(model.seen[0]!.url).toBe(path);
});

test("a redirect is not followed, and a closed port is named", async () => {
  const elsewhere = await new ScriptedModel().start();
  onTestFinished(() => elsewhere.stop());
  model.play(failWith(307, "", { location: `${elsewhere.url}/chat/completions` }));
  expect((await probe(await add({ apiKey: API_KEY }))).message).toContain("Redirects are not followed");
  expect(elsewhere.seen).toEqual([]);
  expect((await probe(await add({ baseUrl: `http://127.0.0.1:${await freePort()}` }))).message).toContain("refused by");
});

test.each(["http://", ""])("an HTTP_PROXY that starts with '%s' is honoured", async (scheme) => {
  const proxy = await new ScriptedModel().start();
  const address = scheme + new URL(proxy.url).host;
  const proxied = await TestHub.start({
    env: { HTTP_PROXY: address, http_proxy: address, NO_PROXY: "", no_proxy: "" },
  });
  onTestFinished(() => proxied.dispose().then(() => proxy.stop()));
  const { id } = await proxied.api("POST", "/providers", { name: "far", baseUrl: model.url });
  expect((await proxied.api("POST", `/providers/${id}/test`, { modelName: "m" })).success).toBe(true);
  expect(proxy.seen[0]!.url).toBe(`${model.url}/chat/completions`);
  expect(model.seen).toEqual([]);
});

test("a proxy variable that is no address is named, for models and servers alike", async () => {
  const proxied = await TestHub.start({ env: { https_proxy: "me:hunter2@127.0.0.1:port" } });
  onTestFinished(() => proxied.dispose());
  const cause = expect.stringMatching(/^Toolyard's HTTPS_PROXY is not an address/);
  const { id } = await proxied.api("POST", "/providers", { name: "far", baseUrl: model.url });
  expect(await proxied.request("POST", `/providers/${id}/test`)).toMatchObject({ code: 422, msg: cause });
  const server = { transport: "streamable_http", url: model.url };
  expect(await proxied.api("POST", "/mcp/servers/test", server)).toMatchObject({ success: false, message: cause });
  expect(await proxied.stop()).toBe(0);
  expect(proxied.output).not.toContain("hunter2");
});

test("bad settings are refused, and a provider in use stays", async () => {
  const code = async (method: string, path: string, body?: object) => (await hub.request(method, path, body)).code;
  expect(await code("POST", "/providers", { name: "no address" })).toBe(400);
  expect(await code("POST", "/providers", { name: "bad address", baseUrl: "localhost:11434" })).toBe(400);
  expect(await code("POST", "/providers", { name: "ANTHROPIC", type: "anthropic" })).toBe(409);
  expect(await code("POST", "/agents", { name: "lost", providerId: "999" })).toBe(400);
  const { id } = await add({});
  const agent = await addAgent("anthropic", [], { providerId: id });
  expect(await hub.request("DELETE", `/providers/${id}`)).toMatchObject({
    code: 409,
    msg: expect.stringContaining(agent.name),
  });
  await hub.api("PUT", `/agents/${agent.id}`, { providerId: "" });
  await hub.api("DELETE", `/providers/${id}`);
  expect(await code("GET", `/providers/${id}`)).toBe(404);
});
