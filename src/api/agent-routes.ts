import * as z from "zod";
import { AgentChanges, AgentView, KeyRequest, KeyView, NewKeyView } from "../domain/agent.ts";
import { agentView } from "../hub/agents.ts";
import type { Hub } from "../hub/hub.ts";
import { type Route, route } from "./route.ts";

export function agentRoutes({ agents, keys }: Hub): Route[] {
  return [
    route({ method: "get", path: "/agents", summary: "List the agents", data: z.array(AgentView) }, () =>
      agents.all.map(agentView),
    ),
    route(
      { method: "post", path: "/agents", summary: "Add an agent, with no tools", body: AgentChanges, data: AgentView },
      async ({ body }) => agentView(await agents.create(body)),
    ),
    route({ method: "get", path: "/agents/:id", summary: "Show an agent", data: AgentView }, ({ params }) =>
      agentView(agents.get(params.id)),
    ),
    route(
      { method: "put", path: "/agents/:id", summary: "Change an agent", body: AgentChanges, data: AgentView },
      async ({ params, body }) => agentView(await agents.update(params.id, body)),
    ),
    route(
      { method: "delete", path: "/agents/:id", summary: "Delete an agent and its keys", data: z.void() },
      ({ params }) => agents.delete(params.id),
    ),
    route(
      { method: "get", path: "/agents/:id/keys", summary: "List an agent's keys", data: z.array(KeyView) },
      ({ params }) => keys.list(params.id),
    ),
    route(
      {
        method: "post",
        path: "/agents/:id/keys",
        summary: "Make a key, shown this once",
        body: KeyRequest,
        data: NewKeyView,
      },
      ({ params, body }) => keys.create(params.id, body),
    ),
    route(
      { method: "delete", path: "/agents/:id/keys/:keyId", summary: "Revoke a key", data: z.void() },
      ({ params }) => keys.revoke(params.id, params.keyId),
    ),
  ];
}
