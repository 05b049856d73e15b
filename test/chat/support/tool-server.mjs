// A stdio MCP server on the official SDK. It notes each call and cancellation in the file that it is given.
import { appendFileSync, existsSync } from "node:fs";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const [label, journal] = process.argv.slice(2);
const text = (value) => ({ content: [{ type: "text", text: value }] });
const note = (line) => appendFileSync(journal, `${line}\n`);
let lastInput = "";
let arrivals = [];

const tools = {
  whoami: () => text(label),
  raw: () => text(lastInput),
  fail: () => ({ ...text("It broke."), isError: true }),
  refuse() {
    throw new Error("No.");
  },
  long: ({ length }) => text(Array.from({ length }, (_, index) => `${index}😀`).join("")),
  picture: () => ({
    content: [
      { type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" },
      { type: "resource_link", name: "more", uri: "file:///more.png" },
    ],
  }),
  read_tool_result: () => text("the server's own"),
  /** Answers only once two calls are open. */
  meet: () =>
    new Promise((resolve) => {
      arrivals.push(() => resolve(text("met")));
      if (arrivals.length < 2) return;
      for (const answer of arrivals) answer();
      arrivals = [];
    }),
  /** Answers once a file exists. */
  wait: ({ file }, { signal, sendNotification, _meta }) =>
    new Promise((resolve) => {
      const params = { progressToken: _meta?.progressToken, progress: 1, total: 2, message: "halfway" };
      void sendNotification({ method: "notifications/progress", params });
      const timer = setInterval(() => {
        if (!existsSync(file)) return;
        clearInterval(timer);
        resolve(text("done waiting"));
      }, 10).unref();
      signal.addEventListener("abort", () => note("cancelled"));
    }),
};

const inputSchema = {
  $schema: "http://json-schema.org/draft-07/schema#",
  type: "object",
  properties: { "filter[id]": { type: "array" } },
};
const server = new Server({ name: label, version: "1.0.0" }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: Object.keys(tools).map((name) => ({ name, description: `The ${name} tool of ${label}`, inputSchema })),
}));
server.setRequestHandler(CallToolRequestSchema, ({ params }, extra) => {
  note(params.name);
  return tools[params.name](params.arguments, extra);
});
process.stdin.on("data", (chunk) => {
  lastInput = String(chunk);
});
await server.connect(new StdioServerTransport());
