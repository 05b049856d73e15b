import { RAW_ENCODING } from "../protocol/raw-json.ts";

const LF = 10;
const EDGE_BYTES = 1024;

export interface LineHandlers {
  /** The line's bytes, one to a character, without the LF. */
  line(line: string): void;
  /** All that is kept of a line over the limit. */
  oversized(head: string, tail: string): void;
}

/** Splits a stream into lines in linear time. A line over the limit costs no more memory, and harms no other line. */
export class LineSplitter {
  private parts: Buffer[] = [];
  private length = 0;
  private oversizedHead: string | undefined;

  constructor(
    private readonly maxBytes: number,
    private readonly handlers: LineHandlers,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(LF); end !== -1; end = chunk.indexOf(LF, start)) {
      if (this.length === 0 && end - start <= this.maxBytes) {
        this.handlers.line(chunk.toString(RAW_ENCODING, start, end));
      } else {
        this.keep(chunk.subarray(start, end));
        this.flush();
      }
      start = end + 1;
    }
    if (start < chunk.length) this.keep(chunk.subarray(start));
  }

  /** Gives out what is left of a last line with no LF. */
  flush(): void {
    if (this.length === 0) return;
    const text = Buffer.concat(this.parts).toString(RAW_ENCODING);
    const head = this.oversizedHead;
    this.parts = [];
    this.length = 0;
    this.oversizedHead = undefined;
    if (head === undefined) this.handlers.line(text);
    else this.handlers.oversized(head, text);
  }

  private keep(part: Buffer): void {
    this.parts.push(part);
    this.length += part.length;
    if (this.length <= this.maxBytes) return;
    const kept = Buffer.concat(this.parts);
    this.oversizedHead ??= kept.toString(RAW_ENCODING, 0, EDGE_BYTES);
    this.parts = [Buffer.from(kept.subarray(-EDGE_BYTES))];
  }
}
