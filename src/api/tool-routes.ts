import * as z from "zod";
import { describeRefusal } from "../chat/tools/refusal.ts";
import { AvailableTool, BindingRequests, BindingView } from "../domain/binding.ts";
import { Fault } from "../domain/errors.ts";
import { Reply } from "../gateway/reply.ts";
import type { Agent } from "../hub/agents.ts";
import type { Hub } from "../hub/hub.ts";
import { joinTrace } from "../oversight/tracing.ts";
import type { Caller } from "../protocol/call.ts";
import { withoutModernHints } from "../protocol/legacy-forms.ts";
import { encode, isObject, writeObject } from "../protocol/raw-json.ts";
import { RpcError } from "../protocol/rpc-error.ts";
import { type ApiContext, type Route, readJson, route, Verbatim } from "./route.ts";

const Definition = z.looseObject({
  name: z.string(),
  description: z.string().optional(),
  inputSchema: z.looseObject({}),
});
const ToolResult = z.looseObject({
  content: z.array(z.looseObject({ type: z.string() })),
  isError: z.boolean().optional(),
});

export function toolRoutes(hub: Hub): Route[] {
  const { agents, bindings, offers } = hub;
  const bindingsOf = (agent: Agent): BindingView[] => agent.bindings.map((binding) => bindings.describe(binding));

  return [
    route(
      {
        method: "get",
        path: "/tools/available",
        summary: "List every tool that can be bound",
        data: z.array(AvailableTool),
      },
      () => bindings.available(),
    ),
    route(
      { method: "get", path: "/agents/:id/tools", summary: "List an agent's bindings", data: z.array(BindingView) },
      ({ params }) => bindingsOf(agents.get(params.id)),
    ),
    route(
      {
        method: "put",
        path: "/agents/:id/tools",
        summary: "Replace an agent's bindings",
        body: BindingRequests,
        data: z.array(BindingView),
      },
      async ({ params, body }) => bindingsOf(await agents.bind(params.id, body)),
    ),
    route(
      {
        method: "get",
        path: "/agents/:id/effective-tools",
        summary: "List the tools that an agent is offered now",
        data: z.array(Definition),
      },
      ({ params }) => new Verbatim(offers.write(offers.offer(agents.get(params.id).rules, "tools"), "modern")),
    ),
    route(
      {
        method: "post",
        path: "/agents/:id/tools/:toolName/call",
        summary: "Call a tool as an agent",
        isChange: false,
        rawBody: z.looseObject({}),
        data: ToolResult,
      },
      ({ params, context }) => callTool(hub, agents.get(params.id), params.toolName, context),
    ),
  ];
}

async function callTool(
  { calls, secrets }: Hub,
  agent: Agent,
  toolName: string,
  context: ApiContext,
): Promise<Verbatim> {
  const args = await readJson(context);
  if (!isObject(args)) throw new Fault(400, "body: must be an object that holds the tool's arguments.");
  const { gone } = new Reply(context.env.outgoing);
  const params = new Map([
    ["name", encode(toolName)],
    ["arguments", args],
  ]);
  const meta = joinTrace(context.env.incoming.headers, new Map());
  try {
    const caller: Caller = { agentId: agent.id, keyId: null, via: "rest", capabilities: {}, cancelled: gone, gone };
    return new Verbatim(
      writeObject(withoutModernHints(await calls.callTool({ method: "tools/call", params, meta }, caller))),
    );
  } catch (error) {
    if (error instanceof RpcError) throw new Fault(422, describeRefusal(error, secrets));
    throw error;
  }
}
