export type Revision = "2025-11-25" | "2026-07-28";

export interface ToolResult {
  content?: { text?: string }[];
  isError?: boolean;
}

export interface Tool {
  name: string;
  description?: string;
  inputSchema?: object;
}

/** Any way of calling a tool. Arguments come as JSON text, so that large ones are serialised only once. */
export interface ToolCaller {
  callTool(name: string, argumentsJson: string): Promise<ToolResult>;
}

export interface Outgoing {
  json: string;
  method: string;
  /** Absent from a notification. */
  id?: number;
  toolName?: string;
}

export interface Reply {
  id?: number;
  method?: string;
  result?: { resultType?: string };
  error?: { code: number; message: string };
}

export interface Transport {
  /** Resolves with the reply to a request, or with nothing once a notification is on its way. */
  send(message: Outgoing): Promise<Reply | undefined>;
}
