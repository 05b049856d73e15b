import { stripComments } from "jsonc-parser";
import { type Document, isMap, isNode, isPair, isScalar, LineCounter, parseDocument, visit } from "yaml";
import { messageOf } from "../../../domain/errors.ts";
import { usageError } from "../../cli-error.ts";

const TEXT_FIELDS = ["args", "env", "headers"];

/** A YAML or JSON file, which can say where in it a value stands. No message quotes it: it may hold secrets. */
export class SourceFile {
  readonly value: Record<string, unknown>;
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    private readonly name: string,
    text: string,
  ) {
    const isJson = /\.jsonc?$/i.test(name) || /^\s*(\{\s*["/]|\/[/*])/.test(text);
    const options = { schema: isJson ? "json" : "core", merge: true, lineCounter: this.lines, prettyErrors: false };
    this.document = parseDocument(isJson ? stripComments(text, " ") : text, { ...options, logLevel: "error" });
    const [error] = [...this.document.errors, ...this.document.warnings];
    if (error) {
      const cause = error.code.toLowerCase().replaceAll("_", " ");
      throw usageError(`${this.placeAt(error.pos[0])}: not valid ${isJson ? "JSON" : "YAML"} (${cause}).`);
    }
    if (!isMap(this.document.contents)) throw usageError(`${name} is not a hub file. toolyard export writes one.`);
    this.keepNumbersAsTyped();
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

  /** A process is given text, and `1.10`, `007` or a long id would be other text once read as a number. */
  private keepNumbersAsTyped(): void {
    visit(this.document, {
      Scalar(_key, node, ancestors) {
        const isText = ancestors.some(
          (pair) => isPair(pair) && isScalar(pair.key) && TEXT_FIELDS.includes(`${pair.key.value}`),
        );
        if (isText && typeof node.value === "number") node.value = node.source;
      },
    });
  }
}
