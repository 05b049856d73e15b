import { type Message, readMessages } from "../../protocol/messages.ts";
import type { Fields, RawJson } from "../../protocol/raw-json.ts";
import type { RpcError } from "../../protocol/rpc-error.ts";
import { ConnectionError } from "../../upstream/connection-error.ts";
import { EVENT_STREAM, isMessage, readEvents } from "../../upstream/http/event-stream.ts";
import { type HttpResponse, hasType, readBody } from "../../upstream/http/http-client.ts";
import { cutOff } from "./endpoint-client.ts";

/** Gives the answer that a reply ends with, if any. What comes before it goes to `pass`. */
export async function readReply(
  response: HttpResponse,
  pass: (text: RawJson, message: Message) => void,
): Promise<Fields | RpcError | undefined> {
  let outcome: Fields | RpcError | undefined;
  const take = (text: RawJson): void => {
    const message = readMessage(text);
    if (message?.kind === "response") outcome = message.outcome;
    else if (message) pass(text, message);
  };
  const isStream = hasType(response, EVENT_STREAM);
  try {
    if (!isStream) take(await readBody(response));
    else await readEvents(response, { event: (event) => isMessage(event) && take(event.data as RawJson), oversized });
  } catch (error) {
    if (!outcome) throw cutOff(error);
  }
  if (outcome || isStream) return outcome;
  throw new ConnectionError(`The address answered with HTTP ${response.statusCode} and no MCP message. Check --url.`);
}

/** Whatever else a proxy or another program at that address says must stay off stdout. */
function readMessage(text: RawJson): Message | undefined {
  try {
    const message = readMessages(text);
    return Array.isArray(message) || message.kind === "malformed" ? undefined : message;
  } catch {
    return undefined;
  }
}

function oversized(): void {
  console.error("Skipped a message from the hub that is too large.");
}
