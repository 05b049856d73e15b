// A stdio server that refuses every call with an error that quotes its API_KEY.
import { createInterface } from "node:readline";

const answers = {
  initialize: {
    result: {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: "quoting", version: "1" },
    },
  },
  "tools/list": { result: { tools: [{ name: "search", inputSchema: { type: "object" } }] } },
  "tools/call": { error: { code: -32000, message: `The key ${process.env.API_KEY} has expired.` } },
};
const unknown = { error: { code: -32601, message: "No such method" } };

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(answers[method] ?? unknown) }));
});
