import type { Reply } from "./client.ts";

/** Matches replies to requests, on transports where all of them share one channel. */
export class PendingReplies {
  private readonly waiting = new Map<number | undefined, (reply: Reply) => void>();

  expect(id: number | undefined): Promise<Reply> | undefined {
    if (id === undefined) return undefined;
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  receive(json: string): void {
    const reply: Reply = JSON.parse(json);
    if (reply.method) return;
    this.waiting.get(reply.id)?.(reply);
    this.waiting.delete(reply.id);
  }

  failAll(message: string): void {
    for (const resolve of this.waiting.values()) resolve({ error: { code: -32603, message } });
    this.waiting.clear();
  }
}
