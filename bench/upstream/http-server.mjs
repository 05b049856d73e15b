// Usage: node http-server.mjs TOOL_COUNT PORT. Streamable HTTP is at /mcp, and the old SSE transport at /sse.
import { createServer } from "node:http";
import { createAnswerer, revision } from "./answers.mjs";
import { readJson, sendJson } from "./json-body.mjs";

const [toolCount, port] = process.argv.slice(2).map(Number);
const streams = new Map();
const sendEvent = (stream, json) => stream.write(`event: message\ndata: ${json}\n\n`);
const answer = createAnswerer(toolCount, (notification) => {
  for (const stream of streams.values()) sendEvent(stream, notification);
});

function answerInReply(request, response) {
  const spoken = request.headers["mcp-protocol-version"] ?? revision;
  if (spoken > revision) return response.writeHead(400).end("Unsupported protocol version");
  return readJson(request, (message) => {
    const reply = answer(message);
    if (reply) sendJson(response, reply);
    else response.writeHead(202).end();
  });
}

function openStream(response) {
  const endpoint = `/messages?session=${crypto.randomUUID()}`;
  streams.set(endpoint, response);
  response.on("close", () => streams.delete(endpoint));
  response.writeHead(200, { "content-type": "text/event-stream" }).write(`event: endpoint\ndata: ${endpoint}\n\n`);
}

function answerOnStream(request, response, stream) {
  readJson(request, (message) => {
    const reply = answer(message);
    response.writeHead(202, { "content-length": 0 }).end();
    if (reply) sendEvent(stream, reply);
  });
}

createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  const { method, url } = request;
  if (method === "POST" && url === "/mcp") answerInReply(request, response);
  else if (method === "POST" && streams.has(url)) answerOnStream(request, response, streams.get(url));
  else if (method === "GET" && url === "/sse") openStream(response);
  else response.writeHead(url === "/mcp" || url === "/sse" ? 405 : 404).end();
}).listen(port, "127.0.0.1");
