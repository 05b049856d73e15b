import { stripComments } from "jsonc-parser";
import { type Document, type ErrorCode, isMap, isNode, isPair, LineCounter, parseDocument, visit } from "yaml";
import { LINE_END, typesetHint, withoutFence } from "../../../clients/pasted-text.ts";
import { messageOf } from "../../../domain/errors.ts";
import { usageError } from "../../cli-error.ts";

const TEXT_FIELDS = ["args", "env", "headers"];
const NUMBER_FIELD = /^version$|(Seconds|PerMinute|Iterations)$/;
/** The parser's own messages quote the file. These are the codes that do not speak for themselves. */
const CAUSES: Partial<Record<ErrorCode, string>> = {
  TAG_RESOLVE_FAILED: "a value that needs quotes",
  BLOCK_AS_IMPLICIT_KEY: "a wrong indent, or a value with a colon that needs quotes",
  MULTILINE_IMPLICIT_KEY: "a key that lacks its colon and space",
  MISSING_CHAR: "a quote, comma, colon or space is missing",
};

/** A YAML or JSON file, which can say where in it a value stands. No message quotes it: it may hold secrets. */
export class SourceFile {
  readonly value: Record<string, unknown>;
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    private readonly name: string,
    content: string,
  ) {
    const text = withoutFence(content).split(LINE_END).join("\n");
    const isJson = /\.jsonc?$/i.test(name) || /^\s*(\{\s*["/]|\/[/*])/.test(text);
    const options = { schema: isJson ? "json" : "core", merge: true, lineCounter: this.lines, prettyErrors: false };
    this.document = parseDocument(isJson ? stripComments(text, " ") : text, { ...options, logLevel: "error" });
    const [error] = [...this.document.errors, ...this.document.warnings];
    if (error) {
      const cause = CAUSES[error.code] ?? error.code.toLowerCase().replaceAll("_", " ");
      const hint = typesetHint(text, this.lines.linePos(error.pos[0]).line);
      throw usageError(`${this.placeAt(error.pos[0])}: not valid ${isJson ? "JSON" : "YAML"} (${cause}).${hint}`);
    }
    if (!isMap(this.document.contents)) throw usageError(`${name} is not a hub file. toolyard export writes one.`);
    this.readScalarsAsMeant();
    try {
      this.value = this.document.toJS({ maxAliasCount: 10_000 });
    } catch (error) {
      throw usageError(`${name}: ${messageOf(error)}`);
    }
  }

  /** The place of the value at a path such as `servers[0].cwd`, or of the nearest one around it. */
  placeOf(path: string): string {
    for (const keys = path.match(/[^.[\]"]+/g) ?? []; keys.length > 0; keys.pop()) {
      const node = this.document.getIn(keys, true);
      if (isNode(node) && node.range) return this.placeAt(node.range[0]);
    }
    return this.name;
  }

  private placeAt(offset: number): string {
    const { line, col } = this.lines.linePos(offset);
    return `${this.name}, line ${line}, column ${col}`;
  }

  /**
   * A process is given text, and `1.10`, `007` or `True` would be other text once read as a number or a switch.
   * A number that a template has put in quotes is still a number.
   */
  private readScalarsAsMeant(): void {
    visit(this.document, {
      Scalar(_key, node, ancestors) {
        const fields = ancestors.filter(isPair).map(({ key }) => String(key));
        if (fields.some((field) => TEXT_FIELDS.includes(field))) {
          if (typeof node.value === "number" || typeof node.value === "boolean") node.value = node.source;
        } else if (NUMBER_FIELD.test(fields.at(-1) ?? "") && /^\d+$/.test(String(node.value))) {
          node.value = Number(node.value);
        }
      },
    });
  }
}
