import type { Revision, Tool, ToolCaller, ToolResult, Transport } from "./client.ts";

const clientInfo = { name: "toolyard-bench", version: "1.0.0" };

export const modernMeta = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
  "io.modelcontextprotocol/clientInfo": clientInfo,
};
const modernMetaMember = `"_meta":${JSON.stringify(modernMeta)}`;

/** Just enough of an MCP client. The official one costs more per call than the gateways that it would measure. */
export class McpClient implements ToolCaller {
  private readonly transport: Transport;
  private readonly isModern: boolean;
  private lastId = 0;

  private constructor(transport: Transport, revision: Revision) {
    this.transport = transport;
    this.isModern = revision === "2026-07-28";
  }

  static async connect(transport: Transport, revision: Revision): Promise<McpClient> {
    const client = new McpClient(transport, revision);
    if (!client.isModern) await client.initialize(revision);
    return client;
  }

  callTool(name: string, argumentsJson: string): Promise<ToolResult> {
    return this.request("tools/call", `"name":"${name}","arguments":${argumentsJson}`, name);
  }

  async listTools(cursor?: string): Promise<Tool[]> {
    const members = cursor === undefined ? "" : `"cursor":${JSON.stringify(cursor)}`;
    const { tools, nextCursor } = await this.request<{ tools: Tool[]; nextCursor?: string }>("tools/list", members);
    return nextCursor === undefined ? tools : tools.concat(await this.listTools(nextCursor));
  }

  private async initialize(revision: Revision): Promise<void> {
    const members = `"protocolVersion":"${revision}","capabilities":{},"clientInfo":${JSON.stringify(clientInfo)}`;
    await this.request("initialize", members);
    const method = "notifications/initialized";
    await this.transport.send({ method, json: JSON.stringify({ jsonrpc: "2.0", method }) });
  }

  /** `members` is the JSON text of the params, without the braces. */
  private async request<Result>(method: string, members: string, toolName?: string): Promise<Result> {
    const id = ++this.lastId;
    const params = this.isModern ? `${members}${members && ","}${modernMetaMember}` : members;
    const json = `{"jsonrpc":"2.0","id":${id},"method":"${method}","params":{${params}}}`;
    const reply = await this.transport.send({ json, method, id, toolName });

    if (reply?.error) throw new Error(`error ${reply.error.code}: ${reply.error.message}`);
    if (reply?.id !== id || !reply.result) throw new Error(`${method} got no result under its own id`);
    if (this.isModern && reply.result.resultType !== "complete") {
      throw new Error("the result lacks the resultType that 2026-07-28 requires");
    }
    return reply.result as Result;
  }
}
