import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { diagnoses } from "../../src/upstream/diagnoses.ts";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const headings = read("docs/troubleshooting.md").match(/(?<=^### ).*/gm) ?? [];
const messages = Object.values(diagnoses).map((diagnosis: (...details: any[]) => string) => diagnosis("…", "…"));

test("every diagnosis starts with exactly one heading of the page", () => {
  expect(messages.filter((message) => headings.filter((heading) => message.startsWith(heading)).length !== 1)).toEqual(
    [],
  );
});

test("every heading is from a diagnosis, or from a message elsewhere in the source", () => {
  const files = readdirSync(new URL("../../src", import.meta.url), { recursive: true, encoding: "utf8" });
  const source = files.filter((file) => file.endsWith(".ts")).map((file) => read(`src/${file}`));
  const texts = [...messages, ...source.map((text) => text.replace(/\$\{\w+\}/g, "…"))];
  expect(headings.filter((heading) => !texts.some((text) => text.includes(heading)))).toEqual([]);
});
