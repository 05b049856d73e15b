import { setTimeout as sleep } from "node:timers/promises";
import { MAX_REQUEST_BYTES, MIB } from "../../domain/limits.ts";
import { edgeId } from "../../protocol/edge-ids.ts";
import { JsonError } from "../../protocol/json-reader.ts";
import { type Message, readMessages, unparsable, writeResponse } from "../../protocol/messages.ts";
import { NULL, RAW_ENCODING, type RawJson, withoutByteOrderMark, writeArray } from "../../protocol/raw-json.ts";
import { ErrorCode, RpcError } from "../../protocol/rpc-error.ts";
import { LineSplitter } from "../../upstream/line-splitter.ts";
import { Bridge } from "./bridge.ts";
import { EndpointClient, type HubTarget } from "./endpoint-client.ts";

/** How long the requests that are open when stdin ends have for their answers. */
const LAST_ANSWERS_MS = 5000;
const TOO_LARGE = `The message is over the limit of ${MAX_REQUEST_BYTES / MIB} MiB. Send less.`;

/** Serves one client on stdin and stdout, a message a line, until it leaves. */
export async function serveStdio(target: HubTarget): Promise<void> {
  const { stdin, stdout } = process;
  const write = (message: RawJson | undefined): void => {
    if (!message || !stdout.writable) return;
    // The messages of one turn of the event loop go in one write.
    if (!stdout.writableCorked) {
      stdout.cork();
      setImmediate(() => stdout.uncork());
    }
    stdout.write(`${message}\n`, RAW_ENCODING);
  };
  const hub = new EndpointClient(target);
  const bridge = new Bridge(hub, write);
  const lines = new LineSplitter(MAX_REQUEST_BYTES, {
    line: (line) => void answerLine(bridge, withoutByteOrderMark(line)).then(write),
    oversized: (head, tail) =>
      write(writeResponse(edgeId(head, tail) ?? NULL, RpcError.of(ErrorCode.invalidRequest, TOO_LARGE))),
  });

  await new Promise((leave) => {
    process.once("SIGINT", leave).once("SIGTERM", leave);
    stdout.on("error", leave);
    stdin.on("error", leave).on("data", (chunk: Buffer) => lines.push(chunk));
    stdin.on("end", () => {
      lines.flush();
      void Promise.race([bridge.answered(), sleep(LAST_ANSWERS_MS, undefined, { ref: false })]).then(leave);
    });
  });
  stdin.destroy();
  await bridge.close();
  await hub.close();
}

async function answerLine(bridge: Bridge, line: string): Promise<RawJson | undefined> {
  if (line.trim() === "") return undefined;
  let messages: Message | Message[];
  try {
    messages = readMessages(line, { uniqueKeys: "members" });
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    return writeResponse(edgeId(line, line) ?? NULL, unparsable(error));
  }
  if (!Array.isArray(messages)) return bridge.take(messages);
  if (messages.length === 0) return writeResponse(NULL, RpcError.of(ErrorCode.invalidRequest, "The batch is empty."));
  // Each part of a batch travels by itself, so that each is sent again, or not, on its own merits.
  const answers = await Promise.all(messages.map((message) => bridge.take(message)));
  const responses = answers.filter((answer) => answer !== undefined);
  return responses.length > 0 ? writeArray(responses) : undefined;
}
