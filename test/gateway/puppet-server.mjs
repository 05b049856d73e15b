// An MCP server of either era that does what each call's `steps` tell it to, and keeps a journal of what it is sent.
// It uses no SDK, so that it can say what an SDK would not. Its folder holds its `mode`, its journal and its gates.
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const [folder, transport] = process.argv.slice(2);
const NS = "io.modelcontextprotocol/";
const mode = () => JSON.parse(readFileSync(join(folder, "mode"), "utf8"));
const note = (line) => appendFileSync(join(folder, "journal"), `${line}\n`);
const wire = (message) => JSON.stringify({ jsonrpc: "2.0", ...message });
const introduction = {
  capabilities: {
    tools: { listChanged: true },
    prompts: { listChanged: true },
    resources: { listChanged: true, subscribe: true },
    completions: {},
    logging: {},
  },
  instructions: "Pull the strings.",
};
const lists = {
  tools: [
    {
      name: "run",
      inputSchema: { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } },
    },
  ],
  prompts: [{ name: "greet", arguments: [{ name: "who" }] }],
  resources: [{ name: "note", uri: `${mode().scheme}://note` }],
};
const answers = new Map();
const listens = new Map();
const subscribed = new Set();
let sendUnasked = () => {};

function announce(method, params = {}) {
  const isUpdate = method.endsWith("updated");
  if (mode().era === "legacy" && (!isUpdate || subscribed.has(params.uri))) sendUnasked(wire({ method, params }));
  for (const [id, { filter, send }] of listens) {
    const wanted = isUpdate
      ? filter.resourceSubscriptions?.includes(params.uri)
      : filter[`${method.split("/")[1]}ListChanged`];
    if (wanted) send(wire({ method, params: { ...params, _meta: { [`${NS}subscriptionId`]: id } } }));
  }
}

async function run({ params }, send) {
  const { steps = [] } = params.arguments ?? {};
  const isModern = mode().era !== "legacy";
  const said = params.inputResponses ? [params.inputResponses.answer] : [];
  for (let at = Number(params.requestState ?? 0); at < steps.length; at++) {
    const step = steps[at];
    if (step.mark) note(wire({ method: `mark ${step.mark}` }));
    while (step.gate && !existsSync(join(folder, step.gate))) await sleep(10);
    const progress = {
      progress: step.progress,
      message: step.message?.repeat(step.times ?? 1),
      progressToken: params._meta.progressToken,
    };
    if (step.progress) send(wire({ method: "notifications/progress", params: progress }));
    if (step.log && (!isModern || params._meta[`${NS}logLevel`])) {
      send(
        wire({
          method: "notifications/message",
          params: { level: step.log, data: step.message },
        }),
      );
    }
    if (step.add) lists[step.add].push(step.item);
    if (step.add) announce(`notifications/${step.add}/list_changed`);
    if (step.announce) announce(step.announce, step.params);
    if (step.raw) return step.raw;
    if (!step.ask) continue;
    const question = { method: step.ask, params: step.params };
    if (isModern)
      return { resultType: "input_required", inputRequests: { answer: question }, requestState: `${at + 1}` };
    const id = step.id ?? randomUUID();
    send(wire({ id, ...question }));
    if (step.withdrawAt) {
      while (!existsSync(join(folder, step.withdrawAt))) await sleep(10);
      send(wire({ method: "notifications/cancelled", params: { requestId: id } }));
    } else {
      said.push(await new Promise((resolve) => answers.set(id, resolve)));
    }
  }
  return { content: [{ type: "text", text: JSON.stringify(said) }] };
}

/** Gives a result, the raw members of a response, or nothing. */
function serve(request, send) {
  const { id, method, params = {} } = request;
  const { era, onOtherEra, scheme, extraTools = "" } = mode();
  const isModernRequest = params._meta?.[`${NS}protocolVersion`] !== undefined;
  if (era !== "both" && isModernRequest !== (era === "modern")) {
    if (onOtherEra === "die") process.exit(1);
    if (onOtherEra === "ignore") return undefined;
    return `"error":{"code":${era === "modern" ? -32022 : -32601},"message":"Not in this era"}`;
  }
  switch (method) {
    case "initialize":
      return { ...introduction, protocolVersion: "2025-11-25", serverInfo: { name: "puppet", version: "1" } };
    case "server/discover":
      return { ...introduction, supportedVersions: ["2026-07-28"] };
    case "subscriptions/listen": {
      listens.set(id, { filter: params.notifications, send });
      const acknowledgement = { notifications: params.notifications, _meta: { [`${NS}subscriptionId`]: id } };
      return void send(wire({ method: "notifications/subscriptions/acknowledged", params: acknowledgement }));
    }
    case "resources/subscribe":
      subscribed.add(params.uri);
      return {};
    case "resources/unsubscribe":
      subscribed.delete(params.uri);
      return {};
    case "tools/list":
      return `"result":{"tools":${JSON.stringify(lists.tools).slice(0, -1)}${extraTools}]}`;
    case "prompts/list":
      return { prompts: lists.prompts };
    case "resources/list":
      return { resources: lists.resources };
    case "resources/templates/list":
      return { resourceTemplates: [{ name: "page", uriTemplate: `${scheme}://pages/{page}` }] };
    case "resources/read":
      return { contents: [{ uri: params.uri, text: `Text of ${params.uri}` }] };
    case "prompts/get":
      return {
        messages: [{ role: "user", content: { type: "text", text: `${params.name} ${params.arguments.who}` } }],
      };
    case "completion/complete":
      return { completion: { values: [params.ref.name ?? params.ref.uri] } };
    case "tools/call":
      return run(request, send);
    default:
      return {};
  }
}

/** Says whether the message has had its answer. */
async function receive(line, send) {
  note(line);
  const message = JSON.parse(line);
  if (message.method === "notifications/cancelled") listens.delete(message.params.requestId);
  if (!message.method) answers.get(message.id)?.(message.result ?? { error: message.error });
  if (!message.method || message.id === undefined) return true;
  const outcome = await serve(message, send);
  const hints =
    mode().era === "legacy"
      ? {}
      : { resultType: "complete", _meta: { [`${NS}serverInfo`]: { name: "puppet", version: "1" } } };
  if (typeof outcome === "string") send(`{"jsonrpc":"2.0","id":${message.id},${outcome}}`);
  else if (outcome) send(wire({ id: message.id, result: { ...hints, ...outcome } }));
  return outcome !== undefined;
}

async function serveHttp(request, response) {
  const send = (message) => response.write(`data: ${message}\n\n`);
  const line = await text(request);
  const { id, method } = line ? JSON.parse(line) : {};
  if (request.method !== "GET" && (!method || id === undefined)) {
    if (line) await receive(line, send);
    return response.writeHead(202).end();
  }
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  if (request.method === "GET") {
    sendUnasked = send;
    return;
  }
  if (request.headers["mcp-param-region"]) note(wire({ method: `region ${request.headers["mcp-param-region"]}` }));
  response.on("close", () => {
    if (listens.get(id)?.send === send) listens.delete(id);
    if (!response.writableEnded) note(wire({ method: "cut", id }));
  });
  if (await receive(line, send)) response.end();
}

note(wire({ method: "start" }));
while (mode().startGate && !existsSync(join(folder, mode().startGate))) await sleep(10);
if (transport === "http") {
  const server = createServer(serveHttp).listen(0, "127.0.0.1", () => console.log(server.address().port));
} else {
  sendUnasked = (message) => console.log(message);
}
createInterface({ input: process.stdin })
  .on("line", (line) => receive(line, sendUnasked))
  .on("close", () => process.exit());
