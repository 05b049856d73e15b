import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { setUpYard } from "./support/yard.ts";

const { hub, model, addAgent } = setUpYard();
const SERVER = fileURLToPath(new URL("support/quoting-server.mjs", import.meta.url));

test("a secret in a server's error reaches neither the model nor a REST caller", async () => {
  const envJson = { API_KEY: "the-servers-own-key" };
  await hub.addServer({ name: "quoting", command: process.execPath, argsJson: [SERVER], envJson });
  const agent = await addAgent("anthropic", ["quoting__*"]);
  const msg = "The server refused the call with error -32000: The key **** has expired.";

  model.play({ calls: [["search"]] });
  expect((await agent.say("Search")).toolCalls).toMatchObject([{ result: msg }]);
  expect(model.last.results).toEqual([`Error: ${msg}`]);
  expect(await hub.request("POST", `/agents/${agent.id}/tools/quoting__search/call`)).toMatchObject({ code: 422, msg });
});
