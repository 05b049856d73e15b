const META = "io.modelcontextprotocol/";
const MODERN = "2026-07-28";
const LEGACY = "2025-11-25";

/** A client that shows every answer on the wire, where an SDK would keep the first and hide the rest. */
export class AnswerCountingClient {
  private lastId = 0;
  private session: Record<string, string> | undefined;

  constructor(
    private readonly url: string,
    private readonly key: string,
  ) {}

  /** Makes it a client from before 2026. */
  async initialize() {
    const params = { protocolVersion: LEGACY, capabilities: {}, clientInfo: { name: "chaos", version: "1" } };
    const response = await this.post({ id: 0, method: "initialize", params }, {});
    await response.text();
    this.session = { "mcp-session-id": response.headers.get("mcp-session-id")!, "mcp-protocol-version": LEGACY };
    await this.post({ method: "notifications/initialized" }, this.session);
  }

  /** Gives the request's id, and every answer that came back. */
  async request(method: string, params: { name?: string; arguments?: object } = {}, signal?: AbortSignal) {
    const id = ++this.lastId;
    const _meta = { [`${META}protocolVersion`]: MODERN, [`${META}clientCapabilities`]: {} };
    const mirrored = {
      "mcp-protocol-version": MODERN,
      "mcp-method": method,
      ...(params.name && { "mcp-name": params.name }),
    };
    const message = { id, method, params: this.session ? params : { ...params, _meta } };
    const response = await this.post(message, this.session ?? mirrored, signal);
    const body = await response.text();
    const isStream = response.headers.get("content-type")?.startsWith("text/event-stream");
    const texts = isStream ? (body.match(/(?<=^data:).*\S/gm) ?? []) : [body];
    return { id, answers: texts.map((text) => JSON.parse(text)).filter((answer) => !answer.method) };
  }

  private post(message: object, headers: Record<string, string>, signal?: AbortSignal) {
    const accept = "application/json, text/event-stream";
    return fetch(`${this.url}/mcp`, {
      method: "POST",
      headers: { authorization: `Bearer ${this.key}`, "content-type": "application/json", accept, ...headers },
      body: JSON.stringify({ jsonrpc: "2.0", ...message }),
      signal,
    });
  }
}
