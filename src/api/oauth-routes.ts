import { html } from "hono/html";
import * as z from "zod";
import { Fault } from "../domain/errors.ts";
import { ServerView } from "../domain/server.ts";
import type { SignIns } from "../hub/sign-ins.ts";
import type { Api } from "./api.ts";
import { type Route, route } from "./route.ts";

export const CALLBACK_PATH = "/oauth/callback";

const PAGE_HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

export function oauthRoutes(signIns: SignIns): Route[] {
  return [
    route(
      {
        method: "post",
        path: "/mcp/servers/:id/oauth/start",
        summary: "Get the address at which to sign in to a server",
        data: z.object({ url: z.string() }),
      },
      async ({ params }) => ({ url: await signIns.start(params.id) }),
    ),
    route(
      {
        method: "post",
        path: "/mcp/servers/:id/oauth/sign-out",
        summary: "Forget a server's tokens",
        data: ServerView,
      },
      async ({ params }) => (await signIns.signOut(params.id)).view(),
    ),
  ];
}

/** A browser comes here with no admin token: the single-use state is its proof. */
export function mountCallback(api: Api, signIns: SignIns): void {
  api.get(CALLBACK_PATH, async (context) => {
    try {
      const server = await signIns.finish(new URL(context.req.url).searchParams);
      return await page(200, "Signed in", outcomeOf(server.view()));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return page(error.status, "Not signed in", error.message);
    }
  });
}

function outcomeOf({ name, enabled, lastStatus, lastError }: ServerView): string {
  if (lastStatus === "connected") return `Toolyard is connected to ${name}. You can close this page.`;
  return `Toolyard is not connected to ${name} yet. ${enabled ? (lastError ?? "") : "Enable the server."}`;
}

async function page(status: number, heading: string, text: string): Promise<Response> {
  const body = await html`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${heading} · Toolyard</title>
<style>body { font: 1rem/1.5 system-ui; max-width: 36rem; margin: 20vh auto; padding: 1rem; overflow-wrap: anywhere }</style>
<main><h1>${heading}</h1><p>${text}</p></main>
</html>`;
  return new Response(String(body), { status, headers: { ...PAGE_HEADERS } });
}
