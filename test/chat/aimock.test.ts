import { realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { TestHub, TOOLYARD } from "../support/hub.ts";
import { filesystemServer } from "../support/real-servers.ts";

const PRINT_IMPORTS = new URL("support/print-imports.mjs", import.meta.url).href;
const hub = new TestHub({ command: [process.execPath, "--import", PRINT_IMPORTS, TOOLYARD] });
const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 5 });

beforeAll(async () => {
  await Promise.all([hub.start(), mock.start()]);
  const folder = realpathSync(hub.dataDir);
  const path = join(folder, "note.txt");
  writeFileSync(path, "Buy 牛奶");
  await hub.addServer({ name: "files", ...filesystemServer(folder) });
  mock.on({ predicate: ({ messages }) => messages.at(-1)?.content === "Buy 牛奶" }, { content: "You need milk." });
  mock.onMessage("note", { toolCalls: [{ name: "read_text_file", arguments: JSON.stringify({ path }) }] });
});

afterAll(() => Promise.all([hub.dispose(), mock.stop()]));

test.each(["openai-compatible", "anthropic"])(
  "an %s agent reads a file, and only then is its SDK loaded",
  async (type) => {
    const provider = await hub.api("POST", "/providers", {
      name: type,
      type,
      baseUrl: `${mock.url}/v1`,
      apiKey: "key",
    });
    const agent = await hub.addAgent(type, ["files__*"], { providerId: provider.id, modelName: "mock" });
    const outcome = await hub.api("POST", `/providers/${provider.id}/test`);
    expect(outcome.success).toBe(true);
    expect(outcome.models).not.toEqual([]);
    await hub.call(agent.id, "files__list_allowed_directories");
    expect(hub.output).not.toContain(type === "anthropic" ? "imported @ai-sdk/anthropic" : "imported");

    expect(await hub.api("POST", `/agents/${agent.id}/chat`, { message: "Read my note" })).toMatchObject({
      content: "You need milk.",
      toolCalls: [{ name: "files__read_text_file", result: "Buy 牛奶" }],
    });
    await vi.waitFor(() => expect(hub.output).toContain(`imported @ai-sdk/${type}`));
  },
);
