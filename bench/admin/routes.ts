import { randomUUID } from "node:crypto";
import type { Site } from "./site.ts";

/** Sends the one request that is timed, and gives the reply's text. All else is setting up and tidying. */
export type Timed = (method: string, path: string, body?: object | string) => Promise<string>;

export interface AdminRoute {
  name: string;
  /** Whether it has ten times as much to do in a hub of ten times the size. */
  coversHub?: boolean;
  /** Leaves the hub at the size it had. */
  exercise(site: Site, timed: Timed): Promise<unknown>;
}

type BodyOf = (site: Site) => object | Promise<object>;

/** `{server}` and the like in the path stand for the site's. */
function plain(name: string, bodyOf?: BodyOf): AdminRoute {
  const [method = "", path = ""] = name.split(" ");
  return { name, exercise: async (site, timed) => timed(method, filled(path, site), await bodyOf?.(site)) };
}

function filled(path: string, site: Site): string {
  return path.replace(/\{(\w+)\}/, (_, key: keyof Site) => String(site[key]));
}

function addAndDelete(path: string, bodyOf: BodyOf): AdminRoute[] {
  return [
    {
      name: `POST ${path}`,
      async exercise(site, timed) {
        const { id } = JSON.parse(await timed("POST", filled(path, site), await bodyOf(site))).data;
        await site.hub.api("DELETE", `${filled(path, site)}/${id}`);
      },
    },
    {
      name: `DELETE ${path}/:id`,
      async exercise(site, timed) {
        const { id } = await site.hub.api<{ id: string }>("POST", filled(path, site), await bodyOf(site));
        await timed("DELETE", `${filled(path, site)}/${id}`);
      },
    },
  ];
}

function onNewConversation(method: string): AdminRoute {
  return {
    name: `${method} /conversations/:id`,
    async exercise({ hub, agent }, timed) {
      const { conversationId } = await hub.api<{ conversationId: string }>("POST", `${agent}/chat`, {
        message: "Hello",
      });
      await timed(method, `/conversations/${conversationId}`);
    },
  };
}

const newDescription = (): object => ({ description: randomUUID() });
const exported: BodyOf = async ({ hub }) => ({ file: await hub.api("GET", "/export") });
const reads = (...paths: string[]): AdminRoute[] => paths.map((path) => plain(`GET ${path}`));

const onOneThing: AdminRoute[] = [
  ...reads("/session", "/system", "/clients", "/tokens", "/changes", "/approvals", "/acp/endpoints"),
  plain("POST /session/links"),
  ...addAndDelete("/tokens", () => ({ name: "added", role: "viewer" })),
  ...reads("{server}", "{server}/tools", "{server}/logs", "{server}/tools/pending", "{server}/tools/changes"),
  ...addAndDelete("/mcp/servers", ({ upstream }) => ({ name: "added", ...upstream })),
  plain("PUT {server}", newDescription),
  {
    name: "PUT {server}/toggle",
    async exercise({ hub, server }, timed) {
      await hub.api("PUT", `${server}/toggle?enabled=false`);
      await timed("PUT", `${server}/toggle?enabled=true`);
    },
  },
  plain("POST {server}/test"),
  plain("POST {server}/refresh"),
  plain("POST /mcp/servers/test", ({ upstream }) => upstream),
  plain("POST /mcp/servers/import?dryRun=true", ({ upstream }) => ({ mcpServers: { added: { url: upstream.url } } })),
  ...reads("{agent}", "{agent}/keys", "{agent}/tools", "{agent}/effective-tools"),
  ...addAndDelete("/agents", () => ({ name: "added" })),
  ...addAndDelete("{agent}/keys", () => ({})),
  plain("PUT {agent}", newDescription),
  plain("PUT {agent}/tools", () => ["server-1__*"]),
  plain("POST {agent}/tools/server-1__echo/call", () => ({ text: "Hello" })),
  ...reads("{provider}"),
  ...addAndDelete("/providers", ({ modelUrl }) => ({ name: "added", type: "anthropic", baseUrl: modelUrl })),
  plain("PUT {provider}", ({ modelUrl }) => ({ baseUrl: modelUrl })),
  ...reads("/calls", "/conversations?limit=10"),
  onNewConversation("GET"),
  onNewConversation("DELETE"),
];

const onWholeHub: AdminRoute[] = [
  ...reads("/mcp/servers", "/agents", "/providers", "/tools/available", "/tools/pending", "/calls/totals"),
  ...reads("{broadAgent}/effective-tools", "/export", "/backup"),
  plain("POST /mcp/servers/refresh"),
  plain("POST /apply", exported),
  {
    name: "POST /restore",
    exercise: async ({ hub }, timed) => timed("POST", "/restore", (await hub.request("GET", "/backup")).bytes),
  },
];

/** Without streams, and what needs another party: an ACP agent, an OAuth issuer, or something that awaits a decision. */
export const adminRoutes: AdminRoute[] = [...onOneThing, ...onWholeHub.map((route) => ({ ...route, coversHub: true }))];
