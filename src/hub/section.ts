import { createHash } from "node:crypto";
import { isNamed, type ListName } from "../protocol/catalog.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { legacyToolDefinition } from "../protocol/legacy-forms.ts";
import { encode, RAW_ENCODING, type RawJson, writeObject } from "../protocol/raw-json.ts";
import type { Era } from "../protocol/revisions.ts";

export interface Listed {
  readonly name: string;
  readonly definition: RawJson;
}

/** The part of an agent's list that comes from one server. */
export class Section<Item extends Listed = Listed> {
  private knownDigest: string | undefined;

  constructor(
    private readonly list: ListName,
    readonly entries: readonly Item[],
  ) {}

  /** Equal for sections that read the same, whoever they were made for. */
  get digest(): string {
    if (this.knownDigest) return this.knownDigest;
    const hash = createHash("sha256").update(this.list);
    for (const { name, definition } of this.entries) hash.update(`${name}\n`).update(definition, RAW_ENCODING);
    this.knownDigest = hash.digest("base64");
    return this.knownDigest;
  }

  /** The definitions, with commas between them. */
  write(era: Era): string {
    return this.entries.map((entry) => exposedDefinition(this.list, entry, era)).join(",");
  }
}

export function exposedDefinition(list: ListName, { name, definition }: Listed, era: Era): RawJson {
  if (!isNamed(list)) return definition;
  const fields = fieldsOf(definition).set("name", encode(name));
  return writeObject(list === "tools" && era === "legacy" ? legacyToolDefinition(fields) : fields);
}
