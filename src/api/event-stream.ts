import type { HubEvent } from "../domain/event.ts";
import type { ServerLogEntry } from "../domain/server.ts";
import type { Reply } from "../gateway/reply.ts";
import type { Hub } from "../hub/hub.ts";
import type { Server } from "../hub/server.ts";
import { EVENT_BATCH_MS } from "../oversight/event-feed.ts";
import { encode } from "../protocol/raw-json.ts";

/** One listener of `/events`. What changes several times in a moment is sent once, as it then stands. */
export class EventStream {
  private readonly due = new Map<string, () => HubEvent>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly reply: Reply,
    { servers, agents, events, peers }: Hub,
    logged: Server | undefined,
  ) {
    reply.keepAliveUntilClosed();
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
      logged && this.followLog(logged, peers),
    ];
    reply.closed.on(() => {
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

  /** Among replicas, a server's log comes from the one that runs it. */
  private followLog(server: Server, peers: Hub["peers"]): () => void {
    const send = (entries: ServerLogEntry[]): void => this.send({ type: "log", serverId: server.serverId, entries });
    return peers ? peers.home.followLog(server, send).end : server.supervisor.log.follow(send);
  }
}
