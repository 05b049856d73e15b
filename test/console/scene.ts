import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LLMock } from "@copilotkit/aimock";
import { onTestFinished } from "vitest";
import { FakeServer } from "../support/fake-server.ts";
import { scratchFolder, TestHub } from "../support/hub.ts";
import { everythingOverStdio, filesystemServer, memoryServer } from "../support/real-servers.ts";

const ACP_AGENT = fileURLToPath(new URL("../fixtures/acp-agent.mjs", import.meta.url));

export const QUESTION = "What is left to do before the release?";

/** A hub in everyday use, so that every page has something to show. */
export async function startScene() {
  const folder = scratchFolder();
  const notes = join(folder, "release.md");
  writeFileSync(notes, "- [x] Tag the build\n- [ ] Write the changelog\n- [ ] Update the screenshots\n");
  const model = new LLMock({ port: 0, host: "127.0.0.1" });
  model.on(
    { hasToolResult: true },
    { content: "Two things are still open:\n\n1. Write the changelog\n2. Update the screenshots" },
  );
  model.onMessage(QUESTION, { toolCalls: [{ name: "read_text_file", arguments: JSON.stringify({ path: notes }) }] });
  const [hub, tracker] = await Promise.all([
    TestHub.start(),
    FakeServer.start({
      transport: "streamable_http",
      tools: [{ name: "close_issue", description: "Closes an issue." }],
    }),
    model.start(),
  ]);

  const files = await hub.addServer({
    name: "filesystem",
    description: "The team's shared documents",
    ...filesystemServer(folder),
  });
  await hub.addServer({
    name: "memory",
    description: "A knowledge graph that persists",
    ...memoryServer(join(folder, "graph")),
  });
  await hub.addServer({ name: "everything", description: "Sample tools, to try things out", ...everythingOverStdio() });
  const issues = await hub.addServer({
    name: "tracker",
    description: "Issues and milestones",
    toolChanges: "review",
    ...tracker.settings,
  });
  await hub.api("POST", "/mcp/servers", {
    name: "warehouse",
    description: "Read-only SQL",
    transport: "streamable_http",
    url: "${WAREHOUSE_URL}",
  });
  await hub.api("POST", "/acp/endpoints", {
    name: "coder",
    description: "A coding agent",
    command: process.execPath,
    argsJson: [ACP_AGENT],
  });
  await hub.api("POST", `/mcp/servers/${issues.id}/tools/accept`);
  tracker.set({ tools: [{ name: "close_issue", description: "Closes an issue and deletes its branch." }] });
  await hub.api("POST", `/mcp/servers/${issues.id}/refresh`);

  const provider = await hub.api("POST", "/providers", {
    name: "Local models",
    type: "openai-compatible",
    baseUrl: `${model.url}/v1`,
  });
  const agent = await hub.addAgent(
    "release-assistant",
    [
      "filesystem__*",
      { toolName: "filesystem__write_file", approval: true },
      { toolName: "filesystem__edit_file", approval: true },
      { toolName: "filesystem__read_media_file", enabled: false },
      "memory__search_nodes",
      "current_time",
    ],
    {
      description: "Prepares releases from the team's notes.",
      providerId: provider.id,
      modelName: "sample-model",
      logPayloads: true,
    },
  );
  await hub.api("POST", "/tokens", { name: "on-call", role: "approver" });
  await hub.api("POST", `/agents/${agent.id}/chat`, { message: QUESTION });
  for (const query of ["release", "changelog", "screenshots"])
    await hub.call(agent.id, "memory__search_nodes", { query });
  await hub.call(agent.id, "filesystem__read_text_file", { path: join(folder, "missing.md") });

  return {
    hub,
    agentId: agent.id,
    filesId: files.id,
    trackerId: issues.id,
    /** Leaves a call waiting for approval until the test ends. */
    holdCall() {
      const args = { path: "CHANGELOG.md", content: "# 1.0\n" };
      const reply = hub.request("POST", `/agents/${agent.id}/tools/filesystem__write_file/call`, args);
      onTestFinished(async () => {
        for (const { id } of await hub.api("GET", "/approvals"))
          await hub.api("POST", `/approvals/${id}`, { approve: false });
        await reply;
      });
    },
    async dispose() {
      await Promise.all([hub.dispose(), tracker.dispose(), model.stop()]);
      rmSync(folder, { recursive: true });
    },
  };
}
