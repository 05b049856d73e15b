import { once } from "node:events";
import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { TestHub } from "../support/hub.ts";

let hub: TestHub;
beforeAll(async () => {
  hub = await TestHub.start();
});
afterAll(() => hub.dispose());

test("serves the page afresh, under a policy that allows nothing inline or foreign", async () => {
  const { headers } = await fetch(hub.url);
  expect(headers.get("content-type")).toContain("text/html");
  expect(headers.get("cache-control")).toBe("no-cache");
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(headers.get("content-security-policy")).not.toMatch(/unsafe|http|\*/);
});

test("sends the script compressed and cacheable, in under 200 KB", async () => {
  const page = await (await fetch(hub.url)).text();
  const scripts = [...page.matchAll(/"\.(\/assets\/[^"]+\.js)"/g)].map(([, path]) => hub.url + path);
  expect(scripts).toHaveLength(1);

  const [response] = await once(get(scripts[0]!, { headers: { "accept-encoding": "gzip" } }), "response");
  expect(response.headers).toMatchObject({
    "content-encoding": "gzip",
    "cache-control": expect.stringContaining("immutable"),
  });
  const body = await buffer(response);
  expect(body.length).toBeLessThan(200_000);
  expect(gunzipSync(body).toString()).toBe(
    await (await fetch(scripts[0]!, { headers: { "accept-encoding": "identity" } })).text(),
  );
});

test.each([
  "/api",
  "/api/v1/nothing",
  "/v1/nothing",
  "/mcp/nothing",
  "/assets/gone.js",
  "/assets/..%2F..%2Ftoolyard.js",
])("answers %s with an error, which is not cached and is not the page", async (path) => {
  const { status, headers } = await fetch(hub.url + path, { headers: { accept: "text/html" } });
  expect([401, 404]).toContain(status);
  expect(headers.get("content-type")).toContain("application/json");
  expect(headers.get("cache-control") ?? "").not.toContain("immutable");
});
