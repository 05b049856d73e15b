// Usage: node relay-server.mjs PORT COMMAND ARGS…
// The least that a gateway can do: node:http to stdio, parsing JSON, checking nothing.
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { readJson, sendJson } from "../upstream/json-body.mjs";
import { readLines } from "../upstream/lines.mjs";

const [port, command, ...args] = process.argv.slice(2);
const server = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
const waiting = new Map();
let lastId = 0;
let batch = "";

function flush() {
  server.stdin.write(batch);
  batch = "";
}

function send(message) {
  if (!batch) setImmediate(flush);
  batch += `${JSON.stringify(message)}\n`;
}

readLines(server.stdout, (lines) => {
  for (const line of lines) {
    const reply = JSON.parse(line);
    const caller = waiting.get(reply.id);
    if (!caller) continue;
    waiting.delete(reply.id);
    reply.id = caller.id;
    if (caller.isModern) reply.result.resultType = "complete";
    sendJson(caller.response, JSON.stringify(reply));
  }
});

createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  if (request.method !== "POST") return response.writeHead(405).end();
  return readJson(request, (message) => {
    if (message.id === undefined) {
      response.writeHead(202).end();
    } else {
      waiting.set(++lastId, { id: message.id, response, isModern: "mcp-method" in request.headers });
      message.id = lastId;
    }
    send(message);
  });
}).listen(Number(port), "127.0.0.1");
