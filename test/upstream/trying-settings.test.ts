import { afterAll, beforeAll, expect, test } from "vitest";
import { TestHub } from "../support/hub.ts";
import { plainServer } from "../support/plain-server.ts";

const hub = new TestHub();
beforeAll(() => hub.start());
afterAll(() => hub.dispose());

test("a test counts the tools that the saved server will have", async () => {
  const settings = plainServer("untidy", ["echo", { name: "no_schema" }, "echo", "other"]);
  const outcome = await hub.api("POST", "/mcp/servers/test", settings);
  expect(outcome).toMatchObject({ toolCount: 2, discoveredTools: ["echo", "other"] });
  expect((await hub.addServer(settings)).toolCount).toBe(2);
});

test("a whole command line given as the command keeps its secret to itself", async () => {
  const server = await hub.api("POST", "/mcp/servers", { name: "pasted", command: "no-such-program --token hunter2" });
  expect(server.command).toBe("no-such-program --token ****");
  expect(server.lastError).toContain("Command not found: no-such-program --token ****");

  const path = `/mcp/servers/${server.id}`;
  const replies = [
    await hub.api("PUT", path, server),
    await hub.api("POST", "/mcp/servers/test", server),
    await hub.api("GET", `${path}/logs`),
    await hub.api("GET", "/export"),
    await hub.api("GET", "/changes"),
  ];
  expect(JSON.stringify(replies) + hub.output).not.toContain("hunter2");
});
