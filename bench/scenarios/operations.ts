import type { Tool, ToolCaller, ToolResult } from "../clients/client.ts";
import type { McpClient } from "../clients/mcp-client.ts";
import type { Operation } from "../harness/load.ts";
import { sampleText, sampleTools } from "../upstream/samples.mjs";
import { usualToolCount } from "../upstream/upstream.ts";

export function expectText(result: ToolResult, expected: string): void {
  if (result.isError || result.content?.[0]?.text !== expected) {
    throw new Error(`wrong result: ${JSON.stringify(result).slice(0, 200)}`);
  }
}

/** Each call has its own text, so that a reply that went to the wrong caller is caught. */
export function smallCall(caller: ToolCaller, toolPrefix: string): Operation {
  const name = `${toolPrefix}echo`;
  return async (serial) => {
    const text = `Hello from call ${serial}`;
    expectText(await caller.callTool(name, `{"text":"${text}"}`), text);
  };
}

export function largeResult(caller: ToolCaller, toolPrefix: string, bytes: number): Operation {
  const text = sampleText(bytes);
  return async () => expectText(await caller.callTool(`${toolPrefix}read_text`, `{"bytes":${bytes}}`), text);
}

export function largeArguments(caller: ToolCaller, toolPrefix: string, bytes: number): Operation {
  const argumentsJson = JSON.stringify({ bytes, text: sampleText(bytes) });
  return async () => expectText(await caller.callTool(`${toolPrefix}check_text`, argumentsJson), "intact");
}

export function toolList(client: McpClient, toolPrefix: string): Operation {
  const descriptions = new Map(sampleTools(usualToolCount).map((tool) => [toolPrefix + tool.name, tool.description]));
  const isIntact = (tool: Tool): boolean => "inputSchema" in tool && tool.description === descriptions.get(tool.name);
  return async () => {
    const intact = (await client.listTools()).filter(isIntact).length;
    if (intact !== usualToolCount) throw new Error(`${intact} of ${usualToolCount} tools were listed intact`);
  };
}
