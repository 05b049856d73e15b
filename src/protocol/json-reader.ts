import { MAX_JSON_DEPTH } from "../domain/limits.ts";
import { decodeString, encodeKey, type Fields, isObject, type RawJson, toText } from "./raw-json.ts";

export class JsonError extends Error {}

const [TAB, LF, CR, SPACE, QUOTE, COMMA, COLON] = [9, 10, 13, 32, 34, 44, 58];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];

// The repeat is bounded because the regex engine keeps a stack entry for each one.
const STRING_PART = /[ !#-[\]-\xff]*(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[ !#-[\]-\xff]*){0,4096}/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

export interface ReadOptions {
  /** Refuse a key that occurs twice in an object that is taken apart (`members`), or in any object (`all`). */
  uniqueKeys?: "members" | "all";
}

/** Checks JSON and cuts it into slices, without building its values. No slice holds a raw CR or LF. */
export class JsonReader {
  private at = 0;
  private depth = 0;
  private sawLineBreak = false;

  constructor(
    private readonly text: string,
    private readonly options: ReadOptions = {},
  ) {}

  get isAtObject(): boolean {
    return this.peek() === OPEN_OBJECT;
  }

  get isAtArray(): boolean {
    return this.peek() === OPEN_ARRAY;
  }

  value(): RawJson {
    this.peek();
    const start = this.at;
    this.sawLineBreak = false;
    this.skipValue();
    const slice = this.text.slice(start, this.at);
    return (this.sawLineBreak ? slice.replace(/[\r\n]/g, " ") : slice) as RawJson;
  }

  /** Reads an object. `readValue` may take over the reading of a member's value. */
  fields(readValue?: (key: string) => RawJson): Fields {
    const fields: Fields = new Map();
    for (let more = this.open(OPEN_OBJECT, CLOSE_OBJECT); more; more = this.next(CLOSE_OBJECT)) {
      const key = this.key();
      if (this.options.uniqueKeys && fields.has(key)) throw new JsonError(`the key "${toText(key)}" occurs twice`);
      fields.set(key, readValue ? readValue(key) : this.value());
    }
    return fields;
  }

  /** Reads an array. `readItem` may take over the reading of each item. */
  items(readItem = (): RawJson => this.value()): RawJson[] {
    const items: RawJson[] = [];
    for (let more = this.open(OPEN_ARRAY, CLOSE_ARRAY); more; more = this.next(CLOSE_ARRAY)) items.push(readItem());
    return items;
  }

  /** Passes on what was read, once it is certain that nothing follows it. */
  whole<Read>(read: Read): Read {
    this.peek();
    if (this.at < this.text.length) this.fail();
    return read;
  }

  private skipValue(): void {
    const first = this.peek();
    if (first === QUOTE) this.skipString();
    else if (first === OPEN_OBJECT) this.skipObject();
    else if (first === OPEN_ARRAY) this.skipArray();
    else if (!this.skip(SCALAR)) this.fail();
  }

  private skipObject(): void {
    const keys = this.options.uniqueKeys === "all" ? new Set<string>() : undefined;
    for (let more = this.open(OPEN_OBJECT, CLOSE_OBJECT); more; more = this.next(CLOSE_OBJECT)) {
      const key = this.key();
      if (keys?.has(key)) throw new JsonError(`the key "${toText(key)}" occurs twice`);
      keys?.add(key);
      this.skipValue();
    }
  }

  private skipArray(): void {
    for (let more = this.open(OPEN_ARRAY, CLOSE_ARRAY); more; more = this.next(CLOSE_ARRAY)) this.skipValue();
  }

  private skipString(): void {
    this.expect(QUOTE);
    while (this.text.charCodeAt(this.at) !== QUOTE) {
      if (!this.skip(STRING_PART)) this.fail();
    }
    this.at++;
  }

  private key(): string {
    this.peek();
    const start = this.at;
    this.skipString();
    const key = this.text.slice(start + 1, this.at - 1);
    this.expect(COLON);
    return key.includes("\\") ? encodeKey(decodeString(`"${key}"` as RawJson) as string) : key;
  }

  /** Enters an object or array, and says whether it has a first member. */
  private open(opening: number, closing: number): boolean {
    this.expect(opening);
    if (++this.depth > MAX_JSON_DEPTH) throw new JsonError(`it is nested deeper than ${MAX_JSON_DEPTH} levels`);
    return !this.close(closing);
  }

  private next(closing: number): boolean {
    if (this.close(closing)) return false;
    this.expect(COMMA);
    return true;
  }

  private close(closing: number): boolean {
    if (this.peek() !== closing) return false;
    this.at++;
    this.depth--;
    return true;
  }

  private expect(code: number): void {
    if (this.peek() !== code) this.fail();
    this.at++;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text) || pattern.lastIndex === this.at) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  /** Skips white space and gives the code after it. */
  private peek(): number {
    for (; this.at < this.text.length; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (code === LF || code === CR) this.sawLineBreak = true;
      else if (code !== SPACE && code !== TAB) return code;
    }
    return -1;
  }

  private fail(): never {
    throw new JsonError(
      this.at < this.text.length ? `unexpected character at byte ${this.at + 1}` : "it ends too early",
    );
  }
}

export function readValue(text: string, options?: ReadOptions): RawJson {
  const reader = new JsonReader(text, options);
  return reader.whole(reader.value());
}

/** The members of a value that has been checked already; none if it is not an object. */
export function fieldsOf(raw: RawJson | undefined, options?: ReadOptions): Fields {
  return isObject(raw) ? new JsonReader(raw, options).fields() : new Map();
}

/** The items of a value that has been checked already; none if it is not an array. */
export function itemsOf(raw: RawJson | undefined): RawJson[] {
  return raw?.[0] === "[" ? new JsonReader(raw).items() : [];
}
