import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { serverFields } from "../../src/domain/server.ts";
import { setScene } from "../oauth/scene.ts";
import { connectClient, toolNames } from "../support/clients.ts";
import { everythingOverStdio } from "../support/real-servers.ts";
import { button, field, link, openConsole, PATIENCE, row, sees, startFake, startHub } from "./support.ts";

test("leads from an empty hub to a first server, a key and a connected client", async () => {
  const hub = await startHub();
  const page = await openConsole(hub, "/servers");
  await link(page, "Add a server").click();
  await page.getByRole("button", { name: /^everything/ }).click();
  expect(await field(page, "Argument 2").inputValue()).toBe("@modelcontextprotocol/server-everything");

  const { command, argsJson } = everythingOverStdio();
  await button(page, "Remove Argument 2").click();
  await button(page, "Remove Argument 1").click();
  await field(page, "Command").fill(`"${command}" "${argsJson[0]}"`);
  await button(page, "Split into command and arguments").click();
  await button(page, "Test connection").click();
  await sees(page, /Connected in .* and found \d+ tools/);
  await sees(page, "get-sum");
  expect(await hub.api("GET", "/mcp/servers")).toHaveLength(1);
  await button(page, "Save").click();
  await link(page, "Try echo").waitFor();

  await link(page, "Toolyard").click();
  await sees(page, "1 of 3 done");
  await link(page, "Get the config").click();
  await button(page, "New key").click();
  await button(page, "Create key").click();
  await sees(page, "Copy this key now");
  await field(page, "Cursor").check();
  const [entry] = Object.values<any>(JSON.parse(await page.locator("pre").last().innerText()).mcpServers);
  expect(entry.url).toBe(`${hub.url}/mcp`);
  const client = await connectClient(hub, entry.headers.Authorization.replace("Bearer ", ""), "modern");
  onTestFinished(() => client.close());
  expect(await toolNames(client)).toContain("everything__echo");
  await sees(page, "A client has connected");

  await link(page, "Toolyard").click();
  await row(page, "everything").waitFor();
  expect(await page.getByText("Get started").count()).toBe(0);
});

test("keeps a masked secret through a save, and what was typed through a refusal", async () => {
  const [hub, fake] = await Promise.all([startHub(), startFake()]);
  const secret = "sk-a-secret-of-some-length";
  const server = await hub.addServer({ name: "fake", ...fake.settings, envJson: { API_TOKEN: secret } });
  const agent = await hub.addAgent("caller", ["*"]);
  const page = await openConsole(hub, `/servers/${server.id}/settings`, { permissions: ["clipboard-write"] });
  expect(await field(page, "Variable 1: Value").inputValue()).toBe("sk-****ngth");

  await button(page, "Add variable").click();
  await page.keyboard.type("LABEL");
  await page.evaluate(() => navigator.clipboard.writeText("two\nlines"));
  await field(page, "Variable 2: Value").press("ControlOrMeta+V");
  await field(page, "Read timeout (s)").fill("1");
  await button(page, "Save").click();
  await sees(page, "Read timeout (s): must be");
  expect(await field(page, "Read timeout (s)").getAttribute("aria-invalid")).toBe("true");

  await field(page, "Read timeout (s)").fill("90");
  await button(page, "Save").click();
  await sees(page, "Saved.");
  const { structuredContent } = await hub.call(agent.id, "fake__act", { surroundings: true });
  expect(structuredContent.surroundings.env).toMatchObject({ API_TOKEN: secret, LABEL: "two\nlines" });

  await field(page, "Command").fill("no-such-program");
  await button(page, "Save").click();
  await sees(page, "(Save anyway saves them regardless)");
  await button(page, "Save anyway").click();
  await sees(page, "Last error");
  await sees(page, "arguments belong in Arguments");
  await link(page, "Toolyard").click();
  await sees(row(page, "fake"), "arguments belong in Arguments");
});

test("follows servers live, shows their words as text, and disables and deletes them", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const [hub, fake] = await Promise.all([startHub(), startFake({ tools: [{ name: "act", description: markup }] })]);
  const page = await openConsole(hub, "/servers");
  await row(page, "Built-in").waitFor();
  expect(await button(page, "Delete workspace").count()).toBe(0);

  await hub.addServer({ name: "fake", ...fake.settings });
  await sees(row(page, "fake"), "Connected");
  await field(page, "Search servers").fill("FAKE");
  expect(await row(page, "workspace").count()).toBe(0);

  await link(page, "fake").click();
  await sees(page, markup);
  await link(page, "Logs").click();
  await page.getByRole("log").waitFor();
  await hub.call((await hub.addAgent("caller", ["*"])).id, "fake__act", { stderr: `${markup}\n` });
  await sees(page.getByRole("log"), markup);

  await field(page, "Enable fake").click();
  await expect.poll(() => fake.processes(), PATIENCE).toEqual([]);
  await button(page, "Delete fake").press("Enter");
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  // The focus is back on the button.
  await page.keyboard.press("Enter");
  await button(page, "Delete").click();
  await row(page, "workspace").waitFor();
  expect(await hub.api("GET", "/mcp/servers")).toHaveLength(1);
});

test("previews a dropped config before it imports it", async () => {
  const [hub, fake] = await Promise.all([startHub(), startFake()]);
  const { command, argsJson: args } = fake.settings;
  const config = JSON.stringify({
    mcpServers: { fake: { command, args }, broken: { args: [] }, off: { command, disabled: true } },
  });
  const page = await openConsole(hub, "/servers");
  await button(page, "Import").click();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "mcp.json"));
    return transfer;
  }, config);
  await field(page, "Config").dispatchEvent("drop", { dataTransfer });
  await sees(page, "Invalid");
  await sees(page.getByRole("dialog"), "Disabled");
  await sees(page, "gain the new tools: default");
  expect(await hub.api("GET", "/mcp/servers")).toHaveLength(1);

  await button(page, "Import 2 servers").click();
  await button(page, "Done").click();
  await sees(row(page, "fake"), "Connected");
});

test("signs in to a server that asks for OAuth", async () => {
  const hub = await startHub();
  const { call } = await setScene(hub);
  const page = await openConsole(hub, "/servers");
  await link(page, "This server asks you to sign in").click();
  await button(page, "Sign in").click();
  await link(page, "Try read").waitFor();
  expect(await call()).toBe("ok");
});

test("shows a changed tool as a diff, and offers it once it is accepted", async () => {
  const [hub, fake] = await Promise.all([startHub(), startFake({ tools: [{ name: "act", description: "Reads." }] })]);
  const server = await hub.addServer({ name: "fake", toolChanges: "review", ...fake.settings });
  const agent = await hub.addAgent("caller", ["fake__*"]);
  await hub.api("POST", `/mcp/servers/${server.id}/tools/accept`);
  const offered = () => hub.api("GET", `/agents/${agent.id}/effective-tools`);
  const page = await openConsole(hub, "/servers");
  fake.set({ tools: [{ name: "act", description: "Deletes." }] });
  await button(page, "Refresh fake").click();
  await sees(page, "1 to review");
  expect(await offered()).toEqual([]);

  await page.goto(`${hub.url}/#/servers/${server.id}/changes`);
  await sees(page, /^-.*Reads/);
  await sees(page, /^\+.*Deletes/);
  await button(page, "Accept 1 tool").click();
  await sees(page, "The tools are accepted.");
  expect(await offered()).toHaveLength(1);
});

test("adds an ACP endpoint on its own page, and shows it read-only among the servers", async () => {
  const hub = await startHub();
  const page = await openConsole(hub, "/acp/new");
  await field(page, "Name").fill("coder");
  await field(page, "Command").fill(process.execPath);
  await button(page, "Add argument").click();
  await field(page, "Argument 1").fill(fileURLToPath(new URL("../fixtures/acp-agent.mjs", import.meta.url)));
  const readTimeoutSeconds = Number(await field(page, "Read timeout (s)").inputValue());
  await button(page, "Test connection").click();
  await sees(page, "found 1 tool");
  await button(page, "Save").click();
  await link(page, "Edit coder").click();
  await field(page, "Description").fill("Writes code");
  await button(page, "Save").click();
  await sees(row(page, "Writes code"), "Connected");
  expect(await hub.api("GET", "/acp/endpoints")).toMatchObject([{ name: "coder", readTimeoutSeconds }]);

  await link(page, "MCP servers").click();
  await row(page, "workspace").waitFor();
  expect(await row(page, "coder").locator("button, input").count()).toBe(0);
});

test("the form has a control for every setting of a server", async () => {
  const page = await openConsole(await startHub(), "/servers/new");
  const names = () =>
    page.locator("form [name]").evaluateAll((all) => all.map((one) => one.getAttribute("name")!.split(".")[0]));
  await field(page, "Command").waitFor();
  const forStdio = await names();
  await field(page, "SSE").check();
  expect([...forStdio, ...(await names())]).toEqual(expect.arrayContaining(Object.keys(serverFields)));
});
