import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { asYaml } from "../../src/cli/actions/data/export.ts";
import { SourceFile } from "../../src/cli/actions/data/source-file.ts";
import { unknownName } from "../../src/cli/lookup.ts";
import { safeText } from "../../src/cli/terminal/safe-text.ts";
import { printTable } from "../../src/cli/terminal/table.ts";
import { quoted } from "../../src/cli/terminal/words.ts";
import { UNSAFE } from "./shell.ts";

const SEEDED = { seed: 6, numRuns: 300 };
const awkward = fc.constantFrom(
  ..."\x1b\r\n\t\x7f\x85\x9b\u202e\u2066\u2028\ufeff \\\"'#:-$*",
  "007",
  "1.10",
  "yes",
  "null",
  "<<",
);
const texts = fc.array(fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 3 }))).map((parts) => parts.join(""));

test("safe text holds no control character, and as JSON keeps its value", () => {
  const property = fc.property(texts, (text) => {
    expect(safeText(text)).not.toMatch(UNSAFE);
    expect(JSON.parse(safeText(JSON.stringify(text)))).toBe(text);
  });
  fc.assert(property, SEEDED);
});

test("any text comes back from an exported file as it went in", () => {
  const property = fc.property(texts, texts, (key, text) => {
    const file = { servers: [{ description: text, args: [text], env: { [key]: text } }] };
    expect(asYaml(file)).not.toMatch(UNSAFE);
    expect(new SourceFile("hub.yaml", asYaml(file)).value).toEqual(file);
    expect(new SourceFile("hub.json", safeText(JSON.stringify(file, null, "\t"))).value).toEqual(file);
  });
  fc.assert(property, SEEDED);
});

test("a shell reads a quoted word as it was", () => {
  const words = fc.sample(texts, SEEDED).filter((word) => !word.includes("\0"));
  const printed = execFileSync("sh", ["-c", `printf '%s\\0' ${words.map(quoted).join(" ")}`]).toString();
  expect(printed.split("\0").slice(0, -1)).toEqual(words);
});

test("a table lines up wide characters, and keeps a row to one line", () => {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  printTable(
    ["NAME", "NOTE"],
    [
      ["文件系统", "one\ntwo"],
      ["abc", "\x1b"],
      ["bare", ""],
    ],
  );
  const printed = write.mock.calls.map(([text]) => text).join("");
  write.mockRestore();
  expect(printed).toBe("NAME      NOTE\n文件系统  one two\nabc       \\u001b\nbare\n");
});

test("a short name is taken for a typo only of one that it has something in common with", () => {
  expect(unknownName("server", "日本", ["db", "files"]).message).toContain("Choose from: db, files.");
  expect(unknownName("server", "dv", ["db", "files"]).message).toContain('Did you mean "db"?');
});
