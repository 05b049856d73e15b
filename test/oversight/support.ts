import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createParser } from "eventsource-parser";
import { expect, onTestFinished } from "vitest";
import { HubEvent } from "../../src/domain/event.ts";
import { CallRecord } from "../../src/oversight/call-record.ts";
import { Database } from "../../src/store/database.ts";
import { openSqlite } from "../../src/store/sqlite.ts";
import { Vault } from "../../src/store/vault.ts";
import { until } from "../gateway/puppet.ts";
import { ADMIN_TOKEN, scratchFolder, type TestHub } from "../support/hub.ts";

export async function addToken(hub: TestHub, name: string, role: string): Promise<{ id: string; token: string }> {
  return hub.api("POST", "/tokens", { name, role });
}

/** Waits until one of the agent's calls waits for approval. */
export function pendingOf(hub: TestHub, agentId: string) {
  return until(async () => {
    const approval = (await hub.api("GET", "/approvals")).find((pending: any) => pending.agentId === agentId);
    expect(approval).toBeDefined();
    return approval;
  });
}

/** Follows `/events`, and holds each event to its schema. */
export async function followEvents(hub: TestHub, query = "", token = ADMIN_TOKEN) {
  const response = await fetch(`${hub.url}/api/v1/events${query}`, { headers: { authorization: `Bearer ${token}` } });
  expect(response.headers.get("content-type")).toBe("text/event-stream");
  const events: any[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(HubEvent.parse(JSON.parse(data))) });
  const read = async () => {
    for await (const text of response.body!.pipeThrough(new TextDecoderStream())) parser.feed(text);
  };
  const ended = read();
  // A test that is done with the stream does not mind its hub being killed.
  ended.catch(() => {});
  const arrival = (shape: object) => until(() => expect(events).toContainEqual(expect.objectContaining(shape)));
  return { events, ended, next: (shape: object) => Promise.race([arrival(shape), ended.then(() => arrival(shape))]) };
}

export function recordOf(fields: Partial<CallRecord> = {}) {
  const caller = { agentId: "1", keyId: null, via: "mcp" } as never;
  return Object.assign(new CallRecord(caller), { tool: "a", isKnownTool: true, sentAt: 0 }, fields);
}

export const SILENT = { info() {}, warn() {}, error() {} };

/** A real database for the parts that are tested in this process. */
export async function scratchDatabase() {
  const folder = scratchFolder();
  const database = await Database.open(openSqlite(folder), () => new Vault("a secret key that is long enough to pass"));
  onTestFinished(async () => {
    await database.close();
    rmSync(folder, { recursive: true, force: true });
  });
  return database;
}

/** Every byte of a hub's database files. */
export function storedBytes({ dataDir }: TestHub) {
  const files = readdirSync(dataDir).filter((name) => name.startsWith("toolyard.db"));
  return files.map((name) => readFileSync(join(dataDir, name), "latin1")).join();
}
