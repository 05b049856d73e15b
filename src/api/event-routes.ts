import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Fault } from "../domain/errors.ts";
import { EventQuery, HubEvent } from "../domain/event.ts";
import { Reply } from "../gateway/reply.ts";
import type { Hub } from "../hub/hub.ts";
import type { Principal, Tokens } from "../hub/tokens.ts";
import { EventStream } from "./event-stream.ts";
import { type Route, route } from "./route.ts";

const MAX_STREAMS_PER_TOKEN = 64;

/** `/events`. A stream ends when its token is revoked, and when the hub stops. */
export class EventRoutes {
  private readonly open = new Map<Reply, Principal>();

  constructor(
    private readonly hub: Hub,
    tokens: Tokens,
  ) {
    hub.peers?.freshness.lapsed.on(() => this.close());
    tokens.revoked.on(() => {
      for (const [reply, { hash }] of this.open) if (!tokens.find(hash)) reply.finish();
    });
  }

  get routes(): Route[] {
    return [
      route(
        {
          method: "get",
          path: "/events",
          summary: "Follow servers, agents, calls and approvals",
          query: EventQuery,
          data: HubEvent,
          isStream: true,
        },
        ({ query, context, principal }) => {
          const logged = query.logs === undefined ? undefined : this.hub.servers.get(query.logs);
          this.checkRoomFor(principal);
          const reply = new Reply(context.env.outgoing);
          this.open.set(reply, principal);
          reply.closed.on(() => this.open.delete(reply));
          new EventStream(reply, this.hub, logged);
          return RESPONSE_ALREADY_SENT;
        },
      ),
    ];
  }

  close(): void {
    for (const reply of this.open.keys()) reply.finish();
  }

  private checkRoomFor({ hash }: Principal): void {
    if ([...this.open.values()].filter((other) => other.hash === hash).length < MAX_STREAMS_PER_TOKEN) return;
    throw new Fault(429, `This token has ${MAX_STREAMS_PER_TOKEN} event streams open, which is the limit. Close one.`);
  }
}
