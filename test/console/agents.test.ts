import { LLMock } from "@copilotkit/aimock";
import { expect, onTestFinished, test } from "vitest";
import { everythingOverStdio } from "../support/real-servers.ts";
import { button, field, link, openConsole, PATIENCE, row, sees, startFake, startHub } from "./support.ts";

async function hubWithEverything() {
  const hub = await startHub();
  await hub.addServer({ name: "everything", ...everythingOverStdio() });
  return hub;
}

test("picks an agent's tools, with an exception and an approval under a whole server", async () => {
  const hub = await hubWithEverything();
  const page = await openConsole(hub, "/agents");
  await button(page, "New agent").click();
  await page.keyboard.type("写作助手");
  await page.keyboard.press("Enter");
  await sees(page, "0 tools offered");

  await field(page, "All tools of everything, now and later").check();
  await sees(page, /about [\d.]+K tokens/);
  await field(page, "Search tools").fill("get-env");
  await field(page, "everything__get-env").uncheck();
  await field(page, "Search tools").fill("echo");
  await field(page, "Require approval for everything__echo").check();

  page.once("dialog", (question) => question.dismiss());
  await link(page, "Settings").click();
  await button(page, "Save").click();
  await sees(page, "Saved.");
  const { id } = (await hub.api("GET", "/agents")).at(-1);
  expect(await hub.api("GET", `/agents/${id}/tools`)).toMatchObject([
    { toolName: "everything__*" },
    { toolName: "everything__get-env", enabled: false },
    { toolName: "everything__echo", approval: true },
  ]);
  await sees(page, `${(await hub.api("GET", `/agents/${id}/effective-tools`)).length} tools offered`);
});

test("finds one tool in 10,000, and clears orphaned grants but not restrictions", async () => {
  const [hub, fake] = await Promise.all([startHub(), startFake({ toolCount: 9999, pageSize: 10_000 })]);
  const server = await hub.addServer({ name: "many", ...fake.settings });
  const agent = await hub.addAgent("picker", [
    "current_time",
    "many__act",
    { toolName: "many__tool_1", enabled: false },
  ]);
  const page = await openConsole(hub, `/agents/${agent.id}`);
  await sees(page, "1 of 10000");
  expect(await page.getByRole("listitem").count()).toBeLessThan(30);
  await field(page, "Search tools").fill("job 9876");
  await field(page, "many__tool_9876").waitFor();

  await field(page, "Everything").check();

  await hub.api("DELETE", `/mcp/servers/${server.id}`);
  await sees(page, "1 orphaned grant");
  await button(page, "Clear orphaned grants").click();
  await expect
    .poll(() => hub.api("GET", `/agents/${agent.id}/tools`), PATIENCE)
    .toMatchObject([{ toolName: "current_time" }, { toolName: "many__tool_1", status: "orphan" }]);

  // The edit began before the server went.
  await button(page, "Save").click();
  await sees(page, "Saved.");
  const saved = await hub.api("GET", `/agents/${agent.id}/tools`);
  expect(saved.map(({ toolName }) => toolName)).toEqual(["current_time", "*", "many__tool_1"]);
});

test("tries tools through forms made from their schemas, and finds the calls in the log", async () => {
  const hub = await hubWithEverything();
  const page = await openConsole(hub, "/try/everything__get-sum");
  await field(page, "a").fill("40");
  await field(page, "b").fill("2");
  await button(page, "Run").click();
  await sees(page, "is 42");
  await field(page, "JSON").check();
  expect(JSON.parse(await field(page, "Arguments").inputValue())).toEqual({ a: 40, b: 2 });
  await field(page, "Arguments").fill('{"a": "forty"}');
  await button(page, "Run").click();
  await sees(page, /^Failed$/);

  await field(page, "Search tools").fill("tiny");
  await page.getByRole("link", { name: /get-tiny-image/ }).click();
  await button(page, "Run").click();
  const image = page.getByAltText("An image returned by the tool");
  await expect.poll(() => image.evaluate((img: HTMLImageElement) => img.naturalWidth), PATIENCE).toBeGreaterThan(0);

  await link(page, "Call log").click();
  await row(page, "get-tiny-image").waitFor();
  await field(page, "Outcome").selectOption("Tool error");
  await expect
    .poll(() => row(page, "everything__").allInnerTexts(), PATIENCE)
    .toEqual([expect.stringContaining("get-sum")]);
  await link(page, "Overview").click();
  await sees(page, "33.3%");
});

test("sets up a model, and chats through an approval and a tool's progress", async () => {
  const model = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 5 });
  model.on({ hasToolResult: true }, { content: "The job is <b>done</b>." });
  model.onMessage("job", { toolCalls: [{ name: "act", arguments: '{"progressSeconds":1,"until":"seen"}' }] });
  const [hub, fake] = await Promise.all([startHub(), startFake(), model.start()]);
  onTestFinished(() => model.stop());
  await hub.addServer({ name: "fake", ...fake.settings });
  const agent = await hub.addAgent("worker", [{ toolName: "fake__act", approval: true }]);

  const page = await openConsole(hub, "/providers");
  await button(page, "Add provider").click();
  await field(page, "Name").fill("mock");
  await field(page, "Base URL").fill(`${model.url}/v1`);
  await button(page, "Save").click();
  await sees(page, "Saved.");
  await page.reload();
  await page.goto(`${hub.url}/#/agents/${agent.id}/chat`);
  await link(page, "Choose a model").click();
  await field(page, "Provider").selectOption("mock");
  await field(page, "Model name").fill("any");
  await page.locator("datalist option").first().waitFor({ state: "attached" });
  await button(page, "Save").click();
  await sees(page, "Saved.");

  await link(page, "Chat").click();
  await field(page, "Message").fill("Run the job");
  await page.keyboard.press("Enter");
  await button(page, "Approve").click();
  await page.getByRole("progressbar").waitFor();
  fake.open("seen");
  await sees(page, "The job is <b>done</b>.");
  await button(page, "Send").waitFor();

  await page.reload();
  await button(page, "Run the job").click();
  await sees(page, "fake__act");
  await sees(page, "The job is <b>done</b>.");
});
