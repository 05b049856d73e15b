import type { CallPayload } from "../domain/call-log.ts";
import { type Fields, type RawJson, toText, writeObject } from "../protocol/raw-json.ts";

const KEPT_CHARACTERS = 16 * 1024;
/** Read beyond what is kept and then dropped, so that no cut can leave the first half of a secret. */
const MARGIN = 8 * 1024;
const READ_BYTES = KEPT_CHARACTERS + MARGIN;

/** What the log keeps of a call's arguments and of its result or error. */
export function payloadOf(args: RawJson, answer: Fields, clean: (text: string) => string): CallPayload {
  const heads = [...answer].map(([key, value]) => [key, value.slice(0, READ_BYTES) as RawJson] as const);
  return { arguments: excerptOf(args, clean), result: excerptOf(writeObject(new Map(heads)), clean) };
}

function excerptOf(raw: RawJson, clean: (text: string) => string): CallPayload["result"] {
  const isWhole = raw.length <= READ_BYTES;
  const cleaned = clean(toText(raw.slice(0, READ_BYTES)));
  const text = (isWhole ? cleaned : cleaned.slice(0, -MARGIN)).slice(0, KEPT_CHARACTERS);
  return { text, isCut: !isWhole || text.length < cleaned.length };
}
