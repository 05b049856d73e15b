import { Client, type ClientOptions, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

export const ERAS = ["legacy", "modern"] as const;
export type Era = (typeof ERAS)[number];

/** The official client, connected to a hub's `/mcp`. `prepare` can set its handlers first. */
export async function connectClient(
  hub: { url: string },
  key: string,
  era: Era,
  options: ClientOptions & { prepare?(client: Client): void } = {},
) {
  const versionNegotiation = { mode: era === "modern" ? { pin: "2026-07-28" } : ("legacy" as const) };
  const client = new Client({ name: "tests", version: "1.0.0" }, { ...options, versionNegotiation });
  options.prepare?.(client);
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${hub.url}/mcp`), { requestInit }));
  return client;
}

export async function toolNames(client: Client) {
  return (await client.listTools()).tools.map(({ name }) => name);
}

/** The text of a tool's result. */
export function textOf(result: any): string {
  return result.content.map((block: any) => block.text ?? "").join("");
}
