import { Fault, messageOf, UNEXPECTED_FAILURE } from "../domain/errors.ts";
import type { Logger } from "../domain/logger.ts";
import type { Hub } from "../hub/hub.ts";
import { type Call, type Caller, errorResult } from "../protocol/call.ts";
import { LIST_NAMES, LISTS, type ListName } from "../protocol/catalog.ts";
import { fieldsOf, type ReadOptions } from "../protocol/json-reader.ts";
import type { Message, Request } from "../protocol/messages.ts";
import { refuseLookalikes } from "../protocol/params.ts";
import type { Fields } from "../protocol/raw-json.ts";
import { type Era, Meta } from "../protocol/revisions.ts";
import { ErrorCode, invalidParams, methodNotFound, RpcError } from "../protocol/rpc-error.ts";
import { Abandoned, ConnectionError } from "../upstream/connection-error.ts";
import { NOT_RUN_HEADER, type Reply } from "./reply.ts";

/** All of it is declared to every agent, since its bindings can change while it is connected. */
export const SERVER_CAPABILITIES = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { listChanged: true, subscribe: true },
  completions: {},
  logging: {},
};

/** How what clients send is read. */
export const STRICTLY: ReadOptions = { uniqueKeys: "members" };

/** The keys that the hub acts on. */
const PARAM_KEYS = ["name", "arguments", "uri", "ref", "_meta", "task", "requestState", "inputResponses"];
const HOP_KEYS = ["progressToken", Meta.capabilities, Meta.logLevel];

export type Outcome = Fields | RpcError;

/** The methods that every revision has. */
export class Methods {
  constructor(
    private readonly hub: Hub,
    private readonly logger: Logger,
  ) {}

  /** Never rejects. */
  async run(call: Call, caller: Caller, era: Era, reply: Reply): Promise<Outcome> {
    try {
      refuseLookalikes(call.params, PARAM_KEYS);
      if (call.meta) refuseLookalikes(call.meta, HOP_KEYS);
      return await this.dispatch(call, caller, era);
    } catch (error) {
      // A 503 with a cause is a failure, which may have come at any point. One without is a refusal at the start.
      if (error instanceof Fault && error.status === 503 && !error.cause) reply.setHeader(NOT_RUN_HEADER, "true");
      const isRefusedCall = error instanceof Fault && error.status !== 404 && call.method === "tools/call";
      return isRefusedCall ? errorResult(error.message) : this.asRpcError(error);
    }
  }

  asRpcError(error: unknown): RpcError {
    if (error instanceof RpcError) return error;
    if (error instanceof Fault && error.status === 404) return invalidParams(error.message);
    if (error instanceof Fault || error instanceof ConnectionError || error instanceof Abandoned) {
      return RpcError.of(ErrorCode.internal, messageOf(error));
    }
    this.logger.error({ err: error }, "An MCP request failed in the hub.");
    return RpcError.of(ErrorCode.internal, UNEXPECTED_FAILURE);
  }

  private dispatch(call: Call, caller: Caller, era: Era): Promise<Fields> {
    switch (call.method) {
      case "tools/call":
        return this.hub.calls.callTool(call, caller);
      case "prompts/get":
        return this.hub.promptsAndResources.getPrompt(call, caller);
      case "resources/read":
        return this.hub.promptsAndResources.readResource(call, caller);
      case "completion/complete":
        return this.hub.promptsAndResources.complete(call, caller);
    }
    const list = LIST_NAMES.find((name) => LISTS[name].method === call.method);
    if (!list) throw methodNotFound(call.method);
    if (call.params.get("cursor")?.startsWith('"'))
      throw invalidParams("The cursor is unknown: every list comes in one page.");
    return this.list(list, caller.agentId, era);
  }

  private async list(list: ListName, agentId: string, era: Era): Promise<Fields> {
    const { agents, offers, promptsAndResources } = this.hub;
    if (list === "resources") return new Map([[list, await promptsAndResources.listResources(agentId)]]);
    return new Map([[list, offers.write(offers.offer(agents.rulesOf(agentId), list), era)]]);
  }
}

/** Throws `JsonError` if it holds a key twice. */
export function metaOf(message: Message): Fields {
  return message.kind === "request" ? fieldsOf(message.params.get("_meta"), STRICTLY) : new Map();
}

/** Turns a client's request into a call, leaving out what belongs to this hop alone. It takes over both maps. */
export function callOf({ method, params }: Request, meta: Fields): Call {
  params.delete("_meta");
  // The hub does not offer tasks, and a server that made one would answer with a handle that nobody can use.
  params.delete("task");
  for (const key of meta.keys()) if (key === "progressToken" || key.startsWith(Meta.namespace)) meta.delete(key);
  return { method, params, meta };
}
