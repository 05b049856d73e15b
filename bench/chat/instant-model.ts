import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { Scope } from "../harness/scope.ts";

export const answerText = "Done.";
/** A message that makes the model call a tool before it answers. */
export const callRequest = "CALL-A-TOOL";
export const resultBytes = 2000;

/** Its arguments show in the history that the model has called. */
const callMark = "CALLED";
const call = { id: "call_1", name: "read_text", arguments: JSON.stringify({ text: callMark, bytes: resultBytes }) };

function openAiEvents(isCall: boolean): object[] {
  const delta = isCall ? { tool_calls: [{ index: 0, id: call.id, function: call }] } : { content: answerText };
  return [{ choices: [{ delta }] }, { choices: [{ delta: {}, finish_reason: isCall ? "tool_calls" : "stop" }] }];
}

function anthropicEvents(isCall: boolean): object[] {
  const block = isCall ? { type: "tool_use", id: call.id, name: call.name } : { type: "text", text: "" };
  const delta = isCall
    ? { type: "input_json_delta", partial_json: call.arguments }
    : { type: "text_delta", text: answerText };
  return [
    { type: "message_start", message: { usage: { input_tokens: 1 } } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: isCall ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ];
}

/** A model API in both formats that answers at once, and refuses a request that lacks `toolName`. Gives its base URL. */
export async function startInstantModel(scope: Scope, toolName: string): Promise<string> {
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    if (!body.includes(`"${toolName}"`)) return void response.writeHead(400).end(`${toolName} was not offered.`);
    const isCall = body.lastIndexOf(callRequest) > body.lastIndexOf(callMark);
    const events = request.url?.endsWith("/messages") ? anthropicEvents(isCall) : openAiEvents(isCall);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scope.defer(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}
