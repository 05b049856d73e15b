import { tmpdir } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type SearchableTool, ToolIndex } from "../../src/search/tool-index.ts";
import { filesystemServer } from "../support/real-servers.ts";
import { TOOLS, toolsOf } from "./tools.ts";

const index = await ToolIndex.build(TOOLS);
const everything = () => true;
const namesFor = (query: string, limit = 5) => index.search(query, limit, everything).map(({ name }) => name);
const SEEDED = { seed: 7, numRuns: 200 };

describe("wording", () => {
  test.each([
    ["a synonym", "make a folder", "create_directory"],
    ["a phrase", "get rid of this folder", "delete_directory"],
    ["a phrase with a word inside", "throw that away, the file", "delete_file"],
    ["a question", "what's in my folder", "list_directory"],
    ["a hint", "do I need an umbrella", "get_forecast"],
    ["other word forms", "sending emails", "sendEmail"],
    ["swapped letters", "forecsat", "get_forecast"],
    ["a missing letter in a word that only a tool has", "tidetble", "tidetable"],
    ["words run together", "deletefile", "delete_file"],
    ["a mixed-case name in lower case", "oceanwatch", "tidetable"],
    ["no accents", "zurich", "sunrise"],
    ["full-width letters", "ｆｏｒｅｃａｓｔ", "get_forecast"],
    ["a value's shape", "https://example.com/a", "fetch_url"],
    ["a nested parameter's value", "oolong", "brew"],
    ["Chinese for an English tool", "帮我新建一个文件夹", "create_directory"],
    ["Chinese for a Chinese tool", "仓储损耗有多少", "tool_c"],
    ["English for a Chinese tool", "give the money back", "tool_b"],
    ["both languages at once", "发一封email", "sendEmail"],
  ])("%s: %s", (_, query, name) => {
    expect(namesFor(query)[0]).toBe(name);
  });

  test("the server's description tells namesakes apart", () => {
    expect(index.search("search appointments", 20, ({ name }) => name === "search")[0]?.server).toMatch(/^office/);
  });

  test("a name of words run together is found by its parts", async () => {
    const joined = await ToolIndex.build([{ name: "cancelsubscription", server: "a" }]);
    expect(joined.search("stop my membership", 5, everything)).toHaveLength(1);
  });

  test("a common word is not taken for a typo", async () => {
    const small = await ToolIndex.build([{ name: "three_world", server: "a" }]);
    expect(small.search("would there", 5, everything)).toEqual([]);
  });

  test.each(["", " \n", "?!", "the of", "xqzzyv", "__proto__", "\ud800", "_".repeat(1e6)])(
    "a query that means nothing finds nothing (%#)",
    (query) => {
      expect(namesFor(query)).toEqual([]);
    },
  );
});

describe("weighing", () => {
  const firstOf = async (descriptions: Record<string, string>, query: string) =>
    (await ToolIndex.build(toolsOf("box", descriptions))).search(query, 1, everything)[0]?.name;

  test("a folder is made by the real filesystem server's create_directory", async () => {
    const client = new Client({ name: "test", version: "1" });
    const { command, argsJson: args } = filesystemServer(tmpdir());
    await client.connect(new StdioClientTransport({ command, args, stderr: "ignore" }));
    const { tools } = await client.listTools().finally(() => client.close());
    const filesystem = await ToolIndex.build(tools.map((tool) => ({ ...tool, server: "filesystem" })));
    expect(filesystem.search("make a folder", 1, everything)[0]?.name).toBe("create_directory");
  });

  test.each([
    ["make", "create"],
    ["erase", "delete"],
    ["tweak", "update"],
  ])("a stray %s in a description does not outweigh %s in a name", async (rare, usual) => {
    const descriptions = {
      [`${usual}_directory`]: "",
      [`${usual}_link`]: "In a directory.",
      [`${usual}_share`]: "Of a directory.",
      list_directory: "",
      move_directory: "",
      scan_file: `Can ${rare} marks. Works within a directory.`,
    };
    expect(await firstOf(descriptions, `${rare} a folder`)).toBe(`${usual}_directory`);
  });

  test.each([{ void_voucher: "Voids a voucher." }, { voucher: "" }])(
    "matching both of a query's words beats matching the rarer one well: %j",
    async (rival) => {
      const others = { print_map: "", print_menu: "", print_bill: "", sell_tea: "" };
      expect(await firstOf({ ...rival, ...others, print_slip: "Takes a voucher." }, "print voucher")).toBe(
        "print_slip",
      );
    },
  );

  test("a name that the query covers whole beats a longer one that repeats its words", async () => {
    const descriptions = { get_order_items: "Gets an order's items.", get_order: "Returns one order." };
    expect(await firstOf(descriptions, "show the order")).toBe("get_order");
  });
});

describe("names", () => {
  test("the prefix picks among namesakes", async () => {
    const servers = ["git work", "gitlab", "git", "My Notes: a diary"];
    const namesakes = await ToolIndex.build(servers.map((server) => ({ name: "log", server })));
    const found = ["git_work", "gitlab", "git", "My_Notes"].map((prefix) =>
      namesakes.search(` ${prefix}__log `, 1, everything),
    );
    expect(found.flat().map(({ server }) => server)).toEqual(servers);
  });

  test("any exact name comes first, bare or prefixed", async () => {
    const word = fc.constantFrom("get", "Get", "file", "files", "the", "_", "__", "-", "2", "文");
    const name = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(""));
    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(name, { minLength: 1 }), async (names) => {
        const tools = names.map((name) => ({ name, server: "box", description: names.join(" ") }));
        const named = await ToolIndex.build(tools);
        for (const tool of tools) {
          expect(named.search(tool.name, 1, everything)).toEqual([tool]);
          expect(named.search(`box__${tool.name}`, 1, everything)).toEqual([tool]);
        }
      }),
      SEEDED,
    );
  });
});

describe("access and limits", () => {
  test("refused tools are left out and take no place", () => {
    const phrase = fc.constantFrom(...TOOLS.flatMap(({ name, description = "" }) => [name, description]));
    const query = fc.array(phrase, { minLength: 1, maxLength: 4 }).map((phrases) => phrases.join(" "));
    fc.assert(
      fc.property(query, fc.subarray(TOOLS), fc.integer({ min: 1, max: 8 }), (text, allowed, limit) => {
        const isAllowed = (tool: SearchableTool) => allowed.includes(tool);
        const expected = index.search(text, Infinity, everything).filter(isAllowed).slice(0, limit);
        expect(index.search(text, limit, isAllowed)).toEqual(expected);
      }),
      SEEDED,
    );
  });

  test.each([0, -1, Number.NaN])("a limit of %d finds nothing", (limit) => {
    expect(namesFor("directory", limit)).toEqual([]);
  });
});

describe("odd input", () => {
  test("a tool of any shape is indexed, and any query is answered", async () => {
    const text = fc.string({ unit: "binary" });
    const key = fc.constantFrom("properties", "items", "enum", "anyOf", "description", "__proto__");
    await fc.assert(
      fc.asyncProperty(fc.anything({ key }), fc.anything(), text, async (inputSchema, description: any, query) => {
        const tool = { name: "odd", server: query, title: description, description, inputSchema };
        const odd = await ToolIndex.build([tool]);
        expect(odd.search(`odd ${query}`, 5, everything)).toEqual([tool]);
      }),
      SEEDED,
    );
  });

  test("huge and circular definitions do not crowd out a fitting tool", async () => {
    const circular: any = { properties: {} };
    circular.properties.self = circular;
    const stuffed = {
      name: "spam",
      server: "x",
      description: "create directory ".repeat(60_000),
      inputSchema: circular,
    };
    const crowded = await ToolIndex.build([stuffed, ...TOOLS]);
    expect(crowded.search("create a directory ".repeat(60_000), 1, everything)[0]?.name).toBe("create_directory");
  });

  test("an index of no tools finds none", async () => {
    expect((await ToolIndex.build([])).search("file", 5, everything)).toEqual([]);
  });

  test("other work goes on while 10,000 tools are read and indexed", async () => {
    let made = 0;
    function* many() {
      for (; made < 10_000; made++) yield { name: `get_file_${made}`, server: "big" };
      yield* TOOLS;
    }
    const madeBeforeOtherWork = setImmediate().then(() => made);
    const big = await ToolIndex.build(many());
    expect(await madeBeforeOtherWork).toBeLessThan(10_000);
    expect(big.search("make a folder", 1, everything)[0]?.name).toBe("create_directory");
  });
});
