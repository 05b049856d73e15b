import { join } from "node:path";
import Libsql from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { FakeServer } from "../support/fake-server.ts";
import { TestHub } from "../support/hub.ts";

function storedCatalogs(hub: TestHub) {
  const database = new Libsql(join(hub.dataDir, "toolyard.db"));
  const rows = database.prepare("select sealed_catalog from catalogs").all();
  database.close();
  return rows;
}

test("a server that lists the same after a restart is not stored again", async () => {
  const [hub, server] = [await TestHub.start(), await FakeServer.start()];
  onTestFinished(() => hub.dispose().then(() => server.dispose()));
  const { id } = await hub.addServer({ name: "fake", ...server.settings });
  await hub.stop();
  const before = storedCatalogs(hub);
  expect(before).toHaveLength(1);

  await hub.start();
  await expect.poll(async () => (await hub.api("GET", `/mcp/servers/${id}`)).lastStatus).toBe("connected");
  await hub.stop();
  expect(storedCatalogs(hub)).toEqual(before);
});
