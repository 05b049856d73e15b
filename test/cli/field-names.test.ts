import { expect, test } from "vitest";
import { inFlags } from "../../src/cli/commands/in-flags.ts";
import { diagnoses } from "../../src/upstream/diagnoses.ts";
import { problems } from "../../src/upstream/oauth/problems.ts";
import { hubAndShell } from "./shell.ts";

const { hub, shell } = hubAndShell();

test.each([
  ["server add x -- node --token ****", "arguments: the mask"],
  ["server add x -e KEY=**** -- node", "--env: the mask"],
  ["server add x --url URL -H X(:1", '--header ("X("): must be a header name'],
  ["server add x --url URL --client-secret s", "--client-id: required with a --client-secret"],
  ["server add x --alias ! --read-timeout 1 -- node", /^--alias: .*; --read-timeout: /],
  ["provider add x --url nowhere", "--url: must be"],
  ["agent add x --rate-limit 0", "--rate-limit: must be"],
])("the refusal of %s names what was typed", async (line, message) => {
  expect(await shell.fails(2, line.replace("URL", hub.url))).toMatch(message);
});

test("a message names an option also where another command has it", async () => {
  await shell.ok(`provider add wrong --url ${hub.url}/v1`);
  await shell.ok("agent add talker --provider wrong --model any");
  expect((await shell.run("provider test wrong")).stdout).toContain("Check its --api-key");
  expect(await shell.fails(1, "chat --agent talker hello")).toContain("Check its --api-key");
  expect(await shell.fails(1, "provider remove wrong")).toContain("Change their --provider first");

  shell.write("lost.json", JSON.stringify({ lost: { command: "node", cwd: `${shell.folder}/gone` } }));
  expect(await shell.ok("import lost.json --yes")).toContain("change --cwd");
  expect(await shell.ok("server logs lost")).toContain("change --cwd");
});

test("no diagnosis is left with a field's name", () => {
  const messages = [...Object.values(diagnoses), ...Object.values(problems)].map((write: any) => write("x", "y", "z"));
  const fieldName = /\b[a-z]+[A-Z][a-z]|oauth\.| cwd/;
  expect(messages.map((message) => inFlags(message)).filter((message) => fieldName.test(message))).toEqual([]);
});

test("what a server said is left as it said it", () => {
  expect(inFlags(diagnoses.exited("with 1", "Set clientId"))).toContain("Set clientId");
  expect(inFlags(diagnoses.httpStatus(400, "No apiKey"))).toContain("No apiKey");
});
