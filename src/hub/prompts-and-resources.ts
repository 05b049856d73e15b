import type { Call, Caller } from "../protocol/call.ts";
import { fitsTemplate } from "../protocol/definitions.ts";
import { objectParam, stringParam } from "../protocol/messages.ts";
import { encode, encodeFields, type Fields, writeObject } from "../protocol/raw-json.ts";
import { ErrorCode, invalidParams, RpcError } from "../protocol/rpc-error.ts";
import type { UpdateListener } from "../upstream/subscriptions.ts";
import type { Agents } from "./agents.ts";
import type { CallPath } from "./call-path.ts";
import type { Offers } from "./offers.ts";
import type { Entry, ServerTable } from "./server-table.ts";

export interface Following {
  /** Rejects with the server's refusal, if it refuses. */
  agreed: Promise<void>;
  end(): void;
}

/** Routes requests for prompts and resources, which an agent gets from the servers that it is bound to as a whole. */
export class PromptsAndResources {
  constructor(
    private readonly agents: Agents,
    private readonly offers: Offers,
    private readonly calls: CallPath,
  ) {}

  getPrompt(call: Call, caller: Caller): Promise<Fields> {
    const { table, rawName } = this.prompt(caller.agentId, stringParam(call.params, "name"));
    call.params.set("name", encode(rawName));
    return this.calls.send(table, call, caller);
  }

  readResource(call: Call, caller: Caller): Promise<Fields> {
    return this.calls.send(this.serverOf(caller.agentId, stringParam(call.params, "uri")), call, caller);
  }

  async complete(call: Call, caller: Caller): Promise<Fields> {
    const reference = objectParam(call.params, "ref");
    let table: ServerTable;
    if (stringParam(reference, "type") === "ref/prompt") {
      const prompt = this.prompt(caller.agentId, stringParam(reference, "name"));
      reference.set("name", encode(prompt.rawName));
      table = prompt.table;
    } else {
      table = this.serverOf(caller.agentId, stringParam(reference, "uri"));
    }
    call.params.set("ref", writeObject(reference));
    return this.calls.send(table, call, caller).catch((error) => {
      // The hub declares completions for all its servers, so one that has none has nothing to suggest.
      if (error instanceof RpcError && error.code === ErrorCode.methodNotFound)
        return encodeFields({ completion: { values: [] } });
      throw error;
    });
  }

  async freshenResources(agentId: string): Promise<void> {
    await Promise.all(this.serversOf(agentId).map(({ source }) => source.supervisor?.freshenResources()));
  }

  /** Updates reach the listener for as long as the agent has the server. */
  follow(agentId: string, uri: string, listener: UpdateListener): Following {
    const { source, catalog } = this.serverOf(agentId, uri);
    if (!source.supervisor || !catalog?.introduction.capabilities.resources?.subscribe) {
      throw invalidParams("The server of this resource does not offer subscriptions.", { uri });
    }
    return source.supervisor.lanes.watch(agentId, uri, (params) => {
      if (this.agents.rulesOf(agentId).grantsServer(source.serverId)) listener(params);
    });
  }

  private prompt(agentId: string, name: string): Entry {
    const entry = this.offers.findPrompt(this.agents.rulesOf(agentId), name);
    if (!entry) throw invalidParams(`Unknown prompt: ${name}`);
    return entry;
  }

  private serversOf(agentId: string): ServerTable[] {
    return this.offers
      .wholeServers(this.agents.rulesOf(agentId))
      .filter(({ catalog }) => catalog?.introduction.capabilities.resources);
  }

  /** By the servers' lists, then by their templates, then the only server that has resources. */
  private serverOf(agentId: string, uri: string): ServerTable {
    const servers = this.serversOf(agentId);
    const tests: ((table: ServerTable) => boolean)[] = [
      ({ entries }) => entries.resources.has(uri) || entries.resourceTemplates.has(uri),
      ({ entries }) => [...entries.resourceTemplates.keys()].some((template) => fitsTemplate(uri, template)),
      () => servers.length === 1,
    ];
    for (const test of tests) {
      const [only, ...others] = servers.filter(test);
      if (!only) continue;
      if (others.length === 0) return only;
      const names = [only, ...others].map(({ settings }) => settings.name).join(", ");
      throw invalidParams(
        `Several of the agent's servers offer this resource: ${names}. Bind the agent to one of them.`,
        { uri },
      );
    }
    throw RpcError.of(ErrorCode.legacyResourceNotFound, `Resource not found: ${uri}`, { uri });
  }
}
