import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { textOf } from "../support/clients.ts";
import { TestHub, TOOLYARD } from "../support/hub.ts";
import { everythingOverStdio } from "../support/real-servers.ts";
import { folderOf, HERE, providePrograms } from "./programs.ts";

const run = promisify(execFile);
const LONG_MS = 300_000;

let node: string;
beforeAll(async () => {
  node = await providePrograms();
}, LONG_MS);

test("every scored scenario of the official suite passes", { timeout: LONG_MS }, async () => {
  const { stdout, stderr, code } = await run(process.execPath, ["--import", "tsx", join(HERE, "main.ts")]).catch(
    (failed) => failed,
  );
  expect([stdout.trim().split("\n").at(-1), code], stdout + stderr).toEqual(["37/37 30/30 32/32 18/18", undefined]);
});

describe("the MCP Inspector's CLI", () => {
  const hub = new TestHub();
  let key: string;
  beforeAll(async () => {
    await hub.start();
    await hub.addServer({ name: "everything", ...everythingOverStdio() });
    ({ key } = await hub.addAgent("inspector", ["everything__*"]));
  });
  afterAll(() => hub.dispose());

  test.each([
    ["legacy", "http"],
    ["modern", "http"],
    ["legacy", "stdio"],
    ["modern", "stdio"],
  ])("calls a tool as a %s client over %s", async (era, transport) => {
    const target =
      transport === "http"
        ? [`${hub.url}/mcp`, "--header", `Authorization: Bearer ${key}`]
        : [process.execPath, TOOLYARD, "connect", "-e", `TOOLYARD_AGENT_KEY=${key}`, "-e", `TOOLYARD_URL=${hub.url}`];
    const call = ["--method", "tools/call", "--tool-name", "everything__echo", "--tool-arg", "message=Grüße"];
    const inspector = join(folderOf("@modelcontextprotocol/inspector"), "clients/launcher/build/index.js");
    const env = {
      PATH: process.env.PATH,
      HOME: hub.dataDir,
      USERPROFILE: hub.dataDir,
      MCP_INSPECTOR_SECRET_STORE: "memory",
    };
    const { stdout } = await run(node, [inspector, "--cli", ...target, "--protocol-era", era, ...call], { env });
    expect(textOf(JSON.parse(stdout))).toBe("Echo: Grüße");
  });
});
