import { chatRoutes } from "../api/chat-routes.ts";
import { OpenAiEndpoint } from "../api/openai/endpoint.ts";
import { providerRoutes } from "../api/provider-routes.ts";
import { Chat } from "../chat/chat.ts";
import { Conversations } from "../chat/conversations.ts";
import { Providers } from "../chat/providers.ts";
import type { Hub } from "../hub/hub.ts";
import { ConversationRows } from "../store/conversation-rows.ts";
import { ProviderRows } from "../store/provider-rows.ts";
import type { Feature, Foundation } from "./foundation.ts";

export async function assembleChat({ database, bus, logger, defer }: Foundation, hub: Hub): Promise<Feature> {
  const providers = new Providers(new ProviderRows(database), hub.agents, hub.writes, hub.secrets.others);
  await providers.load();
  const conversations = new Conversations(new ConversationRows(database), bus);
  const chat = new Chat(hub, providers, conversations, process.env);
  defer(() => chat.close());
  return {
    routes: [...providerRoutes(providers, chat), ...chatRoutes(chat, conversations, logger)],
    mount: (api) => new OpenAiEndpoint(hub, chat, logger).mount(api),
  };
}
