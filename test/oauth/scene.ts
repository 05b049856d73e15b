import { onTestFinished } from "vitest";
import { textOf } from "../support/clients.ts";
import type { TestHub } from "../support/hub.ts";
import { consentAt, startIssuer } from "./issuer.ts";
import { startProtectedServer } from "./protected-server.ts";

export const SECRET = "a-secret+with%41/odd:characters";

/** An issuer, a server that it protects, that server in the hub, and an agent that may use it. */
export async function setScene(hub: TestHub, settings: object = {}) {
  const issuer = await startIssuer([
    {
      client_id: "registered",
      client_secret: SECRET,
      redirect_uris: [`${hub.url}/oauth/callback`],
      grant_types: ["authorization_code", "refresh_token", "client_credentials"],
    },
  ]);
  const remote = await startProtectedServer(issuer);
  const name = `remote-${new URL(remote.url).port}`;
  const created = await hub.api("POST", "/mcp/servers", {
    name,
    transport: "streamable_http",
    url: remote.url,
    ...settings,
  });
  const path = `/mcp/servers/${created.id}`;
  const agent = await hub.addAgent(name, ["*"]);
  onTestFinished(async () => {
    await hub.request("DELETE", path).catch(() => {});
    issuer.close();
    remote.close();
  });

  const start = async (): Promise<string> => (await hub.api("POST", `${path}/oauth/start`)).url;
  return {
    issuer,
    remote,
    created,
    path,
    start,
    view: () => hub.api("GET", path),
    async signIn() {
      const page = await fetch(await consentAt(await start()));
      if (!page.ok) throw new Error(await page.text());
      return page.text();
    },
    async call(tool = "read", agentId = agent.id) {
      const result = await hub.call(agentId, `${name}__${tool}`);
      return result.isError ? `error: ${textOf(result)}` : textOf(result).replace(/^call \d+$/, "ok");
    },
  };
}
