import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connectClient, ERAS, textOf, toolNames } from "../support/clients.ts";
import { TestHub } from "../support/hub.ts";
import { plainServer } from "../support/plain-server.ts";
import { filesystemServer } from "../support/real-servers.ts";

let hub: TestHub;
let agent: { id: string; key: string };

beforeAll(async () => {
  hub = await TestHub.start();
  await hub.addServer({ name: "files", ...filesystemServer(hub.dataDir) });
  await hub.addServer(
    plainServer("notes", [{ name: "添加", description: "创建一条新的笔记", inputSchema: { type: "object" } }, "echo"]),
  );
  agent = await hub.addAgent("searcher", ["files__*", "notes__*", { toolName: "files__write_file", enabled: false }], {
    toolMode: "search",
  });
});
afterAll(() => hub.dispose());

describe.each(ERAS)("a %s client", (era) => {
  test("finds its agent's tools with one tool, and runs them with the other", async () => {
    const client = await connectClient(hub, agent.key, era);
    const search = async (query: string, limit?: number) => {
      const result: any = await client.callTool({ name: "search_tools", arguments: { query, limit } });
      expect(JSON.parse(textOf(result))).toEqual(result.structuredContent);
      return result.structuredContent.tools;
    };
    expect(await toolNames(client)).toEqual(["call_tool", "search_tools"]);
    expect(await search("make a folder")).toContainEqual(
      expect.objectContaining({
        name: "files__create_directory",
        inputSchema: expect.objectContaining({ required: ["path"] }),
      }),
    );
    expect(await search("file")).toHaveLength(5);
    expect((await search("files__write_file", 100)).map(({ name }: any) => name)).not.toContain("files__write_file");

    const [{ name }] = await search("新笔记");
    const result = await client.callTool({ name: "call_tool", arguments: { name, arguments: { a: 1 } } });
    expect(result.structuredContent).toMatchObject({ tool: "添加", args: { a: 1 } });
    for (const unbound of ["files__write_file", "current_time"]) {
      await expect(client.callTool({ name: "call_tool", arguments: { name: unbound } })).rejects.toMatchObject({
        code: -32602,
      });
    }
    expect(await client.callTool({ name: "call_tool", arguments: {} })).toMatchObject({ isError: true });
    await client.close();
  });
});

test("the two tools exist only in search mode, and only for an agent that has tools", async () => {
  const empty = await hub.addAgent("empty", [], { toolMode: "search" });
  expect(await hub.api("GET", `/agents/${empty.id}/effective-tools`)).toEqual([]);
  for (const id of ["1", empty.id]) {
    for (const tool of ["search_tools", "call_tool"]) {
      expect(
        (await hub.request("POST", `/agents/${id}/tools/${tool}/call`, { query: "x", name: "notes__echo" })).code,
      ).toBe(404);
    }
  }
});
