import * as z from "zod";
import { Fault } from "../../domain/errors.ts";
import { validated } from "../../domain/schema.ts";
import { decode, type RawJson } from "../../protocol/raw-json.ts";
import { boundaryAt, startOf } from "../start-of.ts";
import type { Transcript } from "../transcript.ts";

/** About 6,000 tokens of English, so that a step of several calls still fits a small model. */
export const PAGE_LENGTH = 24_000;

const PageRequest = z.object({
  callId: z.string().describe("As given in the note at the end of the result"),
  offset: z.int().min(0).describe("The number of characters to skip"),
});

/** The tool with which the model reads on. It is offered once a result has been cut. */
export const PAGER = {
  id: "pager",
  name: "read_tool_result",
  description: "Read more of a tool's result that was cut because of its length.",
  request: PageRequest,
};

/** One page of a long result, with a note on how to get the next. */
export function pageOf(text: string, offset: number, callId: string, pagerName: string): string {
  const page = startOf(text.slice(offset), PAGE_LENGTH);
  const end = offset + page.length;
  if (end >= text.length) return page;
  const next = JSON.stringify({ callId, offset: end });
  return `${page}\n\n[The result is cut after ${end} of ${text.length} characters. To read on, call ${pagerName} with ${next}.]`;
}

/** Answers a call of the pager. */
export async function readPage(transcript: Transcript, args: RawJson, pagerName: string): Promise<string> {
  const { callId, offset } = validated(PageRequest, decode(args));
  const position = transcript.history.findIndex((event) => event.kind === "result" && event.callId === callId);
  const text = await transcript.wholeText(position);
  if (text === undefined) throw new Fault(404, "callId: no result with this id was cut. Copy it from the note.");
  if (offset >= text.length) throw new Fault(400, `offset: the result has only ${text.length} characters.`);
  return pageOf(text, boundaryAt(text, offset), callId, pagerName);
}
