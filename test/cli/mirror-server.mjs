// Answers a call with the bytes of its request, and with a number that JavaScript cannot hold.
import { createInterface } from "node:readline";

const properties = { id: { type: "integer" }, zip: { type: "string" }, tags: { type: "array" } };
const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "mirror", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "reflect", inputSchema: { type: "object", properties } }] }),
  "tools/call": (params, line) => ({
    content: params.arguments.mute ? [] : [{ type: "text", text: params.arguments.say ?? line }],
    structuredContent: { large: "LARGE" },
    isError: params.arguments.fail,
  }),
  ping: () => ({}),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = results[method]?.(params, line);
  const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }).replace('"LARGE"', "98765432109876543210"));
}
