import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import type { MiddlewareHandler } from "hono";
import { compress } from "hono/compress";
import type { Api } from "./api.ts";

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  // Tools return pictures and sounds inline.
  "img-src 'self' data:",
  "media-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

/** The console routes by the URL's fragment, so `/` is its only page and no unknown path is ever answered with it. */
export function mountConsole(api: Api): void {
  const files = serveStatic({ root: fileURLToPath(new URL("console", import.meta.url)) });
  api.get("/", headers("no-cache"), compress(), files);
  // An asset's name holds the hash of its content.
  api.get("/assets/:file", headers("public, max-age=31536000, immutable"), compress(), files);
}

function headers(cacheControl: string): MiddlewareHandler {
  return async (context, next) => {
    await next();
    if (!context.res.ok) return;
    context.header("cache-control", cacheControl);
    context.header("vary", "accept-encoding");
    context.header("content-security-policy", CONTENT_SECURITY_POLICY);
    context.header("referrer-policy", "no-referrer");
    context.header("x-content-type-options", "nosniff");
  };
}
