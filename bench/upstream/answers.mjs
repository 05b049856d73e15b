// A 2025-11-25 MCP server without a transport. Big answers are serialised once, to leave the cores to the gateway.
import { sampleText, sampleTools } from "./samples.mjs";

export const revision = "2025-11-25";

// mcp-hub asks for an earlier revision, and refuses any other. The tools are the same in all of them.
function greeting(requested) {
  return JSON.stringify({
    protocolVersion: requested < revision ? requested : revision,
    capabilities: { tools: { listChanged: true } },
    serverInfo: { name: "bench", version: "1.0.0" },
  });
}

const textResult = (text) => `{"content":[{"type":"text","text":${JSON.stringify(text)}}]}`;

function remembered(compute) {
  const values = new Map();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key);
  };
}

/** Returns a function from a message to the JSON text of its answer, or to undefined for a notification. */
export function createAnswerer(toolCount, notify) {
  const tools = sampleTools(toolCount);
  const textOf = remembered(sampleText);
  const resultOf = remembered((bytes) => textResult(textOf(bytes)));
  let list = JSON.stringify({ tools });

  function changeTools(description) {
    for (const tool of tools) tool.description = description;
    list = JSON.stringify({ tools });
    notify('{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}');
    return textResult("changed");
  }

  function callTool(name, { text, bytes }) {
    if (name === "read_text") return resultOf(bytes);
    if (name === "check_text") return textResult(text === textOf(bytes) ? "intact" : "damaged");
    if (name === "change_tools") return changeTools(text);
    return textResult(text);
  }

  function resultFor(method, params) {
    if (method === "tools/call") return callTool(params.name, params.arguments);
    if (method === "tools/list") return list;
    if (method === "initialize") return greeting(params.protocolVersion);
    if (method === "ping") return "{}";
    return undefined;
  }

  return ({ id, method, params }) => {
    if (id === undefined) return undefined;
    const result = resultFor(method, params);
    const outcome = result ? `"result":${result}` : '"error":{"code":-32601,"message":"Method not found"}';
    return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},${outcome}}`;
  };
}
