import { JsonError, readValue } from "./json-reader.ts";
import type { RawJson } from "./raw-json.ts";

/** Says which key occurs twice in some object of a value that has been checked already, if one does. */
export function duplicateKeyIn(raw: RawJson): string | undefined {
  try {
    readValue(raw, { uniqueKeys: "all" });
    return undefined;
  } catch (error) {
    if (error instanceof JsonError) return error.message;
    throw error;
  }
}
