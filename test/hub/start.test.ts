import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { afterEach, beforeEach, expect, test } from "vitest";
import { TestHub } from "../support/hub.ts";

let hub: TestHub;
beforeEach(async () => {
  hub = await TestHub.start({ env: { TOOLYARD_ADMIN_TOKEN: undefined } });
});
afterEach(() => hub.dispose());

const file = (name: string) => join(hub.dataDir, name);
const contents = () =>
  Object.fromEntries(
    readdirSync(hub.dataDir)
      .filter((name) => !/-(wal|shm)$/.test(name))
      .map((name) => [name, readFileSync(file(name), "base64")]),
  );

test("a first start makes a token and a key that only their owner can read, and prints neither", async () => {
  for (const name of ["admin-token", "secret-key", "toolyard.db"])
    expect(statSync(file(name)).mode & 0o777).toBe(0o600);
  const token = readFileSync(file("admin-token"), "utf8").trim();
  await hub.restart();
  expect((await hub.request("GET", "/agents", undefined, token)).code).toBe(200);
  expect(hub.output).not.toContain(token);
});

test("a second hub on the same folder is refused, but not after the first was killed", async () => {
  await expect(TestHub.start({ dataDir: hub.dataDir })).rejects.toThrow(/exit 1.*Another Toolyard hub is using/s);
  await hub.restart("SIGKILL");
  expect((await fetch(`${hub.url}/readyz`)).status).toBe(200);
});

test("a wrong or missing secret key stops the start, and changes nothing", async () => {
  await hub.stop();
  const key = readFileSync(file("secret-key"), "utf8");
  rmSync(file("secret-key"));
  const before = contents();
  await expect(hub.start()).rejects.toThrow(/secret key is missing/);
  await expect(hub.start({ TOOLYARD_SECRET_KEY: "x".repeat(32) })).rejects.toThrow(/secret key is not the one/);
  await expect(hub.start({ TOOLYARD_SECRET_KEY: "short" })).rejects.toThrow(/32 characters/);
  expect(contents()).toEqual(before);
  await hub.start({ TOOLYARD_SECRET_KEY: key });
});

test("a database from a newer release is refused, untouched", async () => {
  await hub.stop();
  const database = new Libsql(file("toolyard.db"));
  database.exec("update store_format set version = version + 1; pragma wal_checkpoint(truncate)");
  database.close();
  const before = contents();
  await expect(hub.start()).rejects.toThrow(/from a newer Toolyard/);
  expect(contents()).toEqual(before);
});

test.each([
  [["--host", "0.0.0.0"], /--public-url has to/],
  [["--public-url", "hub.example"], /--public-url must be/],
  [["--port", "70000"], /0 to 65535/],
  [["--database-url", "mysql://db"], /postgres:\/\//],
  [["--database-url", "postgres://127.0.0.1/db"], /TOOLYARD_SECRET_KEY/],
])("serve %j is refused", async (args, message) => {
  await expect(TestHub.start({ dataDir: hub.dataDir, args })).rejects.toThrow(message);
});

test("a port that is in use is named", async () => {
  const other = new TestHub({ args: ["--port", new URL(hub.url).port] });
  await expect(other.start()).rejects.toThrow(/the port is in use/);
  await other.dispose();
});
