import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { afterAll, beforeAll, beforeEach, vi } from "vitest";
import { ChatEvent } from "../../../src/domain/chat.ts";
import { ADMIN_TOKEN, type HubOptions, TestHub } from "../../support/hub.ts";
import { ScriptedModel, TYPES, type Type } from "./scripted-model.ts";

export const API_KEY = "sk-test-0123456789abcdefghij";
const TOOL_SERVER = fileURLToPath(new URL("tool-server.mjs", import.meta.url));

export const eventually = <Value>(check: () => Value) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

/** A hub with the tool server `one`, and a scripted model as a provider of each type, for the tests of one file. */
export function setUpYard(options?: HubOptions) {
  const hub = new TestHub(options);
  const model = new ScriptedModel();
  const journal = join(hub.dataDir, "journal");
  const providerIds: Record<string, string> = {};
  let agentCount = 0;

  const addServer = (name: string, label = name) =>
    hub.addServer({ name, command: process.execPath, argsJson: [TOOL_SERVER, label, journal] });

  beforeAll(async () => {
    await Promise.all([hub.start(), model.start()]);
    await addServer("one");
    for (const type of TYPES) {
      providerIds[type] = (
        await hub.api("POST", "/providers", { name: type, type, baseUrl: model.url, apiKey: API_KEY })
      ).id;
    }
  });
  beforeEach(() => {
    model.play();
    rmSync(journal, { force: true });
  });
  afterAll(async () => {
    await hub.dispose();
    model.stop();
  });

  async function addAgent(type: Type, bindings: unknown[] = ["one__*"], settings: object = {}) {
    const name = `agent ${++agentCount}`;
    const agent = await hub.addAgent(name, bindings, { providerId: providerIds[type], modelName: "m", ...settings });
    const path = `/agents/${agent.id}/chat`;
    return {
      ...agent,
      name,
      say: (message: string, conversationId?: string) => hub.api("POST", path, { message, conversationId }),
      try: (message: string, conversationId?: string) => hub.request("POST", path, { message, conversationId }),
      stream: (message: string, conversationId?: string) =>
        openStream(`${hub.url}/api/v1${path}/stream`, { message, conversationId }),
    };
  }

  /** What the tool servers have been asked to do in this test. */
  const ran = () => (existsSync(journal) ? readFileSync(journal, "utf8").trim().split("\n") : []);
  return { hub, model, providerIds, addServer, addAgent, ran };
}

async function openStream(url: string, body: object) {
  const controller = new AbortController();
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body), signal: controller.signal });
  const events: any[] = [];
  const read = async () => {
    const messages = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    for await (const { event, data } of messages) events.push({ ...ChatEvent.parse(JSON.parse(data)), type: event });
  };
  const ended = read().catch((error) => void events.push({ type: "cut", error }));
  return {
    response,
    all: () => ended.then(() => events),
    drop: () => controller.abort(),
    until: (type: string) =>
      eventually(() => {
        const event = events.find((one) => one.type === type);
        if (!event) throw new Error(`No ${type} in ${JSON.stringify(events)}`);
        return event;
      }),
  };
}
