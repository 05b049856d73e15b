import type { Hub } from "../../hub/hub.ts";
import { LIST_TOPICS } from "../../protocol/catalog.ts";
import { writeNotification } from "../../protocol/messages.ts";
import type { RawJson } from "../../protocol/raw-json.ts";
import type { Bus, Topic } from "../../store/bus.ts";
import type { Exchange } from "../exchange.ts";
import { Listener } from "../listener.ts";
import type { Reply } from "../reply.ts";
import type { Session, Sessions } from "./sessions.ts";

/** The `GET` streams on which legacy clients hear of list changes and resource updates: one for each session. */
export class SessionStreams {
  private readonly bySession = new Map<string, { reply: Reply; listener: Listener }>();
  private readonly messages: Topic<{ name: string; message: RawJson }>;

  constructor(
    private readonly hub: Hub,
    sessions: Sessions,
    bus: Bus,
  ) {
    this.messages = bus.topic("session-message");
    this.messages.on(({ name, message }) => this.bySession.get(name)?.reply.send(message));
    sessions.changed.on(({ name, state }) => {
      const stream = this.bySession.get(name);
      if (state.hasEnded) stream?.reply.finish();
      else stream?.listener.follow(state.subscriptions ?? []);
    });
  }

  /** Reaches the session's stream wherever that is held. */
  send({ name }: Session, message: RawJson): void {
    this.messages.publish({ name, message });
  }

  open({ identity, reply, ended }: Exchange, { name, state }: Session): void {
    const listener = new Listener(this.hub, identity.agentId, LIST_TOPICS, (method, params) =>
      reply.send(writeNotification(method, params)),
    );
    listener.follow(state.subscriptions ?? []);
    // A client that reconnects may do so before its old stream is known to be dead.
    this.bySession.get(name)?.reply.finish();
    this.bySession.set(name, { reply, listener });
    reply.openStream();
    ended.on(() => reply.finish());
    reply.closed.on(() => {
      listener.close();
      if (this.bySession.get(name)?.reply === reply) this.bySession.delete(name);
    });
  }
}
