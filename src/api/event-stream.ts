import type { HubEvent } from "../domain/event.ts";
import type { Reply } from "../gateway/reply.ts";
import type { Hub } from "../hub/hub.ts";
import type { Server } from "../hub/server.ts";
import { EVENT_BATCH_MS } from "../oversight/event-feed.ts";
import { encode } from "../protocol/raw-json.ts";

const KEEP_ALIVE_MS = 10_000;

/** One listener of `/events`. What changes several times in a moment is sent once, as it then stands. */
export class EventStream {
  private readonly due = new Map<string, () => HubEvent>();
  private timer: NodeJS.Timeout | undefined;
  private newLogLines = 0;

  constructor(
    private readonly reply: Reply,
    { servers, agents, events }: Hub,
    logged: Server | undefined,
  ) {
    const keepAlive = setInterval(() => reply.keepAlive(), KEEP_ALIVE_MS);
    const stops = [
      events.listen((event) => this.send(event)),
      servers.changed.on(({ serverId }) =>
        this.sendSoon(`server ${serverId}`, () => ({
          type: "server",
          serverId,
          server: servers.find(serverId)?.view() ?? null,
        })),
      ),
      agents.changed.on((agentId) => this.sendSoon(`agent ${agentId}`, () => ({ type: "agent", agentId }))),
      logged?.supervisor.log.grew.on(() => {
        this.newLogLines++;
        this.sendSoon("log", () => this.logEvent(logged));
      }),
    ];
    reply.closed.on(() => {
      clearInterval(keepAlive);
      clearTimeout(this.timer);
      for (const stop of stops) stop?.();
    });
    reply.openStream();
    this.send({ type: "ready" });
  }

  private send(event: HubEvent): void {
    this.reply.send(encode(event), event.type);
  }

  private sendSoon(subject: string, event: () => HubEvent): void {
    if (this.due.size === 0) this.timer = setTimeout(() => this.sendDue(), EVENT_BATCH_MS);
    this.due.set(subject, event);
  }

  private sendDue(): void {
    for (const event of this.due.values()) this.send(event());
    this.due.clear();
  }

  private logEvent({ serverId, supervisor }: Server): HubEvent {
    const entries = supervisor.log.recent().slice(-this.newLogLines);
    this.newLogLines = 0;
    return { type: "log", serverId, entries };
  }
}
