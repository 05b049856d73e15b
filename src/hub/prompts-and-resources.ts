import type { Call, Caller } from "../protocol/call.ts";
import { fitsTemplate } from "../protocol/definitions.ts";
import { objectParam, refuseLookalikes, stringParam } from "../protocol/params.ts";
import { encode, encodeFields, type Fields, type RawJson, writeArray, writeObject } from "../protocol/raw-json.ts";
import { ErrorCode, hasCode, invalidParams, RpcError } from "../protocol/rpc-error.ts";
import type { Agents } from "./agents.ts";
import type { CallPath } from "./call-path.ts";
import type { Offers } from "./offers.ts";
import type { ResourceLists } from "./resource-lists.ts";
import type { Entry, ServerTable } from "./server-table.ts";
import type { Watch } from "./source.ts";

/** Routes requests for prompts and resources, which an agent gets from the servers that it is bound to as a whole. */
export class PromptsAndResources {
  constructor(
    private readonly agents: Agents,
    private readonly offers: Offers,
    private readonly calls: CallPath,
    private readonly lists: ResourceLists,
  ) {}

  getPrompt(call: Call, caller: Caller): Promise<Fields> {
    const { table, rawName } = this.prompt(caller.agentId, stringParam(call.params, "name"));
    call.params.set("name", encode(rawName));
    return this.calls.send(table, call, caller);
  }

  async readResource(call: Call, caller: Caller): Promise<Fields> {
    const { agentId } = caller;
    const uri = stringParam(call.params, "uri");
    // A tool's result may link to a resource that is newer than the lists.
    if (this.candidatesFor(agentId, uri).length === 0) {
      await Promise.all(this.serversOf(agentId).map((table) => this.lists.reread(table, agentId)));
    }
    return this.calls.send(this.serverOf(agentId, uri), call, caller);
  }

  async complete(call: Call, caller: Caller): Promise<Fields> {
    const reference = objectParam(call.params, "ref");
    refuseLookalikes(reference, ["type", "name", "uri"]);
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
      if (hasCode(error, ErrorCode.methodNotFound)) return encodeFields({ completion: { values: [] } });
      throw error;
    });
  }

  /** The definitions of the agent's resources, as a JSON array. */
  async listResources(agentId: string): Promise<RawJson> {
    const servers = this.serversOf(agentId);
    await Promise.all(servers.map((table) => this.lists.freshen(table, agentId)));
    const resources = servers.flatMap((table) => [...this.lists.of(table, agentId).values()]);
    return writeArray(resources.map(({ definition }) => definition));
  }

  /** Tells of changes to the resources of the agent's own connections. Returns the function that ends the watch. */
  watchOwnLists(agentId: string, listener: () => void): () => void {
    for (const table of this.serversOf(agentId)) this.lists.of(table, agentId);
    return this.lists.changed.on((changedAgentId) => changedAgentId === agentId && listener());
  }

  /** How the agent can follow a resource: the same function for as long as one server has it. Throws if it cannot. */
  watchOf(agentId: string, uri: string): Watch {
    const { source, catalog } = this.serverOf(agentId, uri);
    if (source.watch && catalog?.introduction.capabilities.resources?.subscribe) return source.watch;
    throw invalidParams("The server of this resource does not offer subscriptions.", { uri });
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

  private serverOf(agentId: string, uri: string): ServerTable {
    const candidates = this.candidatesFor(agentId, uri);
    const [only] = candidates;
    if (!only) throw RpcError.of(ErrorCode.legacyResourceNotFound, `Resource not found: ${uri}`, { uri });
    if (candidates.length === 1) return only;
    const names = candidates.map(({ settings }) => settings.name).join(", ");
    throw invalidParams(`Several of the agent's servers offer this resource: ${names}. Bind it to one of them.`, {
      uri,
    });
  }

  /** By the servers' lists, then by their templates, then the only server that has resources. */
  private candidatesFor(agentId: string, uri: string): ServerTable[] {
    const servers = this.serversOf(agentId);
    if (servers.length === 1) return servers;
    const listing = servers.filter(
      (table) => this.lists.of(table, agentId).has(uri) || table.entries.resourceTemplates.has(uri),
    );
    if (listing.length > 0) return listing;
    return servers.filter(({ entries }) => [...entries.resourceTemplates.keys()].some((one) => fitsTemplate(uri, one)));
  }
}
