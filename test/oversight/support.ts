import { createParser } from "eventsource-parser";
import { expect, vi } from "vitest";
import { HubEvent } from "../../src/domain/event.ts";
import { ADMIN_TOKEN, type TestHub } from "../support/hub.ts";

export const eventually = <Value>(check: () => Value | Promise<Value>) => vi.waitFor(check, { timeout: 30_000 });

export async function addToken(hub: TestHub, name: string, role: string): Promise<{ id: string; token: string }> {
  return hub.api("POST", "/tokens", { name, role });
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
  return {
    events,
    ended: read(),
    next: (shape: object) => eventually(() => expect(events).toContainEqual(expect.objectContaining(shape))),
  };
}
