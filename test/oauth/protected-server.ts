import { text } from "node:stream/consumers";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import type { Issuer } from "./issuer.ts";
import { listen } from "./listen.ts";

/** An MCP server that takes the tokens that its issuer made for it. Its tool `write` needs the scope of that name. */
export async function startProtectedServer(issuer: Issuer) {
  const state = { issuer, calls: 0, refusals: 0, echoesToken: false, authorizations: [] as string[] };
  const serveMcp = toNodeHandler(
    createMcpHandler(() => {
      const server = new McpServer({ name: "protected", version: "1.0.0" });
      for (const name of ["read", "write"]) {
        server.registerTool(name, {}, () => ({ content: [{ type: "text", text: `call ${++state.calls}` }] }));
      }
      return server;
    }),
  );
  const { url: origin, close } = await listen(async (request, response) => {
    const { authorization } = request.headers;
    if (authorization) state.authorizations.push(authorization);
    if (request.url === "/metadata") {
      const metadata = { resource: url, authorization_servers: [state.issuer.url], scopes_supported: ["read"] };
      return void response.end(JSON.stringify(metadata));
    }
    if (request.url !== "/mcp") return void response.writeHead(404).end();
    const refuse = (status: number, details: string) => {
      state.refusals++;
      response
        .writeHead(status, { "www-authenticate": `Bearer ${details}, resource_metadata="${origin}/metadata"` })
        .end();
    };
    const body = JSON.parse((await text(request)) || "null");
    const token = authorization && (await state.issuer.find(authorization.replace("Bearer ", "")));
    if (token?.aud !== url) return refuse(401, 'error="invalid_token"');
    if (state.echoesToken) return void response.writeHead(500).end(`Cannot use ${authorization}`);
    if (body?.params?.name === "write" && !token.scopes.has("write")) {
      return refuse(403, 'error="insufficient_scope", scope="write"');
    }
    await serveMcp(request, response, body ?? undefined);
  });
  const url = `${origin}/mcp`;
  return Object.assign(state, { url, close });
}
