import { expect, onTestFinished, test } from "vitest";
import { FakeServer } from "../support/fake-server.ts";
import { setUpYard } from "./support/yard.ts";

const { hub, model, addAgent } = setUpYard();

test("a secret in a server's error reaches neither the model nor a REST caller", async () => {
  const API_KEY = "the-servers-own-key";
  const fake = await FakeServer.start();
  onTestFinished(() => fake.dispose());
  await hub.addServer({ name: "quoting", ...fake.settings, envJson: { API_KEY } });
  const agent = await addAgent("anthropic", ["quoting__*"]);
  const args = { fail: `The key ${API_KEY} has expired.` };
  const msg = "The server refused the call with error -32603: The key **** has expired.";

  model.play({ calls: [["act", JSON.stringify(args)]] });
  expect((await agent.say("Act")).toolCalls).toMatchObject([{ result: msg }]);
  expect(model.last.results).toEqual([`Error: ${msg}`]);
  expect(await hub.request("POST", `/agents/${agent.id}/tools/quoting__act/call`, args)).toMatchObject({
    code: 422,
    msg,
  });
});
