import * as z from "zod";
import { messageOf } from "../../domain/errors.ts";
import { validated } from "../../domain/schema.ts";
import type { Hub } from "../../hub/hub.ts";
import { LIST_TOPICS } from "../../protocol/catalog.ts";
import { type Request, writeNotification } from "../../protocol/messages.ts";
import { toModernResult } from "../../protocol/modern-forms.ts";
import { decode, encodeFields, type Fields, type RawJson, writeObject } from "../../protocol/raw-json.ts";
import { Meta } from "../../protocol/revisions.ts";
import { invalidParams } from "../../protocol/rpc-error.ts";
import type { Exchange } from "../exchange.ts";
import { Listener, MAX_SUBSCRIPTIONS } from "../listener.ts";

const wanted = z.boolean().optional();
const ListenParams = z.object({
  notifications: z.object({
    toolsListChanged: wanted,
    promptsListChanged: wanted,
    resourcesListChanged: wanted,
    resourceSubscriptions: z.array(z.string()).max(MAX_SUBSCRIPTIONS).optional(),
  }),
});

/** Serves `subscriptions/listen`, which stays open until the client or the hub ends it. */
export async function listen(
  hub: Hub,
  { identity, reply, ended }: Exchange,
  { id, method, params }: Request,
): Promise<void> {
  const filter = filterOf(params);
  const topics = LIST_TOPICS.filter((topic) => filter[`${topic}ListChanged`]);
  const tagged = (fields: Fields): Fields => fields.set("_meta", writeObject(new Map([[Meta.subscriptionId, id]])));

  // Nothing may go out before the acknowledgement, which has to wait for the servers.
  let early: RawJson[] | undefined = [];
  const listener = new Listener(hub, identity.agentId, topics, (announcement, fields) => {
    const message = writeNotification(announcement, tagged(fields));
    if (early) early.push(message);
    else reply.send(message);
  });
  listener.follow(filter.resourceSubscriptions ?? []);
  reply.closed.on(() => listener.close());
  ended.on(() => reply.answer(id, toModernResult(method, tagged(new Map()))));

  const followed = await listener.agreed();
  listener.follow(followed);
  const notifications = {
    ...Object.fromEntries(topics.map((topic) => [`${topic}ListChanged`, true])),
    resourceSubscriptions: filter.resourceSubscriptions && followed,
  };
  reply.openStream();
  reply.send(writeNotification("notifications/subscriptions/acknowledged", tagged(encodeFields({ notifications }))));
  for (const message of early) reply.send(message);
  early = undefined;
}

function filterOf(params: Fields): z.infer<typeof ListenParams>["notifications"] {
  try {
    return validated(ListenParams, { notifications: decode(params.get("notifications")) }).notifications;
  } catch (error) {
    throw invalidParams(messageOf(error));
  }
}
