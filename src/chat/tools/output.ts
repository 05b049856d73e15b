import * as z from "zod";
import type { Image } from "../../domain/history.ts";
import { MIB } from "../../domain/limits.ts";
import { itemsOf } from "../../protocol/json-reader.ts";
import { decode, type Fields, toText } from "../../protocol/raw-json.ts";

const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
const MAX_IMAGE_BASE64_LENGTH = 5 * MIB;

const Text = z.string().optional().catch(undefined);
const Contents = z.object({ text: Text, uri: Text, mimeType: Text, data: Text, blob: Text });
const Block = Contents.extend({ type: Text, name: Text, resource: Contents.optional() }).catch({});

/** What a call gave, in the terms of a model. */
export interface Output {
  text: string;
  images: Image[];
  isError: boolean;
}

export function textOutput(text: string, isError = false): Output {
  return { text, images: [], isError };
}

/** Turns an MCP result into text and images. What a model cannot take is named in the text, and nothing is fetched. */
export function outputOf(result: Fields): Output {
  const lines: string[] = [];
  const images: Image[] = [];
  let hasText = false;
  for (const raw of itemsOf(result.get("content"))) {
    const block = Block.parse(decode(raw));
    const { text, uri, mimeType = "unknown type", data, blob } = block.resource ?? block;
    const bytes = data ?? blob;
    hasText ||= Boolean(text);
    if (text !== undefined) lines.push(text);
    else if (block.type === "resource_link") lines.push(`[Link to ${block.name ?? "a resource"}: ${uri}]`);
    else if (bytes && IMAGE_TYPE.test(mimeType) && bytes.length <= MAX_IMAGE_BASE64_LENGTH) {
      images.push({ mediaType: mimeType, source: { data: bytes } });
      lines.push(`[Image, ${mimeType}]`);
    } else lines.push(`[Left out, because of its type or size: ${uri ?? block.type ?? "content"}, ${mimeType}]`);
  }
  const structured = result.get("structuredContent");
  if (structured !== undefined && !hasText) lines.push(toText(structured));
  return { text: lines.join("\n"), images, isError: result.get("isError") === "true" };
}
