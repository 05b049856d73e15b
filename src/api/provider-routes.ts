import * as z from "zod";
import type { Chat } from "../chat/chat.ts";
import { type Providers, providerView } from "../chat/providers.ts";
import { ProviderChanges, ProviderTestOutcome, ProviderTestRequest, ProviderView } from "../domain/provider.ts";
import { type Route, route } from "./route.ts";
import { untilDropped } from "./turn-response.ts";

export function providerRoutes(providers: Providers, chat: Chat): Route[] {
  return [
    route({ method: "get", path: "/providers", summary: "List the model providers", data: z.array(ProviderView) }, () =>
      providers.all.map(providerView),
    ),
    route(
      { method: "post", path: "/providers", summary: "Add a provider", body: ProviderChanges, data: ProviderView },
      async ({ body }) => providerView(await providers.create(body)),
    ),
    route({ method: "get", path: "/providers/:id", summary: "Show a provider", data: ProviderView }, ({ params }) =>
      providerView(providers.get(params.id)),
    ),
    route(
      {
        method: "put",
        path: "/providers/:id",
        summary: "Change a provider",
        body: ProviderChanges,
        data: ProviderView,
      },
      async ({ params, body }) => providerView(await providers.update(params.id, body)),
    ),
    route(
      { method: "delete", path: "/providers/:id", summary: "Delete a provider that no agent uses", data: z.void() },
      ({ params }) => providers.delete(params.id),
    ),
    route(
      {
        method: "post",
        path: "/providers/:id/test",
        summary: "Test a provider, and list its models",
        isChange: false,
        body: ProviderTestRequest,
        data: ProviderTestOutcome,
      },
      ({ params, body, context }) => chat.test(params.id, body.modelName, untilDropped(context.env.outgoing).signal),
    ),
  ];
}
