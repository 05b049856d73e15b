import * as z from "zod";
import type { StartedToolCall } from "../../domain/chat.ts";
import { Fault } from "../../domain/errors.ts";
import type { ProviderType } from "../../domain/provider.ts";
import type { Hub } from "../../hub/hub.ts";
import type { Grant } from "../../hub/offers.ts";
import { unwrapCallTool } from "../../hub/search-mode.ts";
import type { Entry } from "../../hub/server-table.ts";
import type { Caller } from "../../protocol/call.ts";
import { decodeString, encode, type Fields, type RawJson } from "../../protocol/raw-json.ts";
import { RpcError } from "../../protocol/rpc-error.ts";
import { Abandoned } from "../../upstream/connection-error.ts";
import type { ModelTool } from "../models/model.ts";
import { writeToolDetails } from "../models/request-body.ts";
import type { Transcript } from "../transcript.ts";
import { readArguments, withOwnNames } from "./arguments.ts";
import { type Output, outputOf, textOutput } from "./output.ts";
import { PAGE_LENGTH, PAGER, pageOf, readPage } from "./pages.ts";
import { describeRefusal } from "./refusal.ts";
import { adaptSchema } from "./schemas.ts";
import { readToolId, type ToolForms, toolIdOf } from "./tool-forms.ts";
import { ToolNames } from "./tool-names.ts";

export interface Outcome extends Output {
  /** What the model is given in place of `text`, if that is too long. */
  firstPage?: string;
  returnsDirect: boolean;
}

/** The tools of one turn: which the model is shown, under what names, and what its calls come to. */
export class Toolbox {
  readonly names: ToolNames;

  constructor(
    private readonly hub: Hub,
    private readonly forms: ToolForms,
    private readonly agentId: string,
    private readonly transcript: Transcript,
  ) {
    this.names = new ToolNames(transcript.history);
  }

  /** The agent's tools as they are now. */
  offer(type: ProviderType): ModelTool[] {
    const { sections } = this.hub.offers.offer(this.hub.agents.rulesOf(this.agentId), "tools");
    const forms = sections.flatMap(({ entries }) => entries.map((entry) => this.forms.of(entry, type)));
    const tools = [...this.names.assign(forms)].map(([name, { details }]) => ({ name, details }));
    if (!this.transcript.history.some((event) => event.kind === "result" && event.isCut)) return tools;
    const { schema } = adaptSchema(z.toJSONSchema(PAGER.request), type);
    return [...tools, { name: this.pagerName(), details: writeToolDetails(type, PAGER.description, schema) }];
  }

  /** The name that a call's tool is bound by. In search mode that is the tool inside `call_tool`. */
  boundName(calledAs: string, argumentsText: string): string {
    const args = readArguments(argumentsText);
    const name = this.entryOf(calledAs)?.name ?? calledAs;
    if (args instanceof Fault || this.hub.agents.rulesOf(this.agentId).toolMode !== "search") return name;
    const params = paramsOf(name, args);
    unwrapCallTool(params);
    return decodeString(params.get("name")) ?? name;
  }

  /** Runs a call. Whatever goes wrong with it becomes an error for the model to read. */
  async run(call: StartedToolCall, type: ProviderType, caller: Caller): Promise<Outcome> {
    const isPaging = this.names.meaningOf(call.calledAs) === PAGER.id;
    const returnsDirect = !isPaging && this.find(call.name)?.options.returnDirect === true;
    const output = await this.attempt(call, isPaging, type, caller).catch((error) =>
      textOutput(explain(error, this.hub), true),
    );
    const isLong = !isPaging && output.text.length > PAGE_LENGTH;
    const firstPage = isLong ? pageOf(output.text, 0, call.id, this.pagerName()) : undefined;
    return { ...output, returnsDirect, firstPage };
  }

  private async attempt(call: StartedToolCall, isPaging: boolean, type: ProviderType, caller: Caller): Promise<Output> {
    const { calledAs } = call;
    const args = readArguments(call.arguments);
    if (args instanceof Fault) throw args;
    if (isPaging) return textOutput(await readPage(this.transcript, args, calledAs));

    const entry = this.entryOf(calledAs);
    // The tool that the name meant is gone, and the call path would find the one that has its name now.
    if (!entry && this.find(calledAs)) throw new Fault(404, `Unknown tool: ${calledAs}`);
    const params = entry
      ? paramsOf(entry.name, withOwnNames(args, this.forms.of(entry, type).ownNames))
      : paramsOf(calledAs, args);
    return outputOf(await this.hub.calls.callTool({ method: "tools/call", params }, caller));
  }

  /** The tool that a name means, if the agent has it now. A model may also use the name that a tool is bound by. */
  private entryOf(calledAs: string): Entry | undefined {
    const meaning = this.names.meaningOf(calledAs);
    const { serverId, rawName } = meaning ? readToolId(meaning) : { serverId: null, rawName: calledAs };
    const name = serverId ? this.hub.registry.table(serverId)?.toolsByRawName.get(rawName)?.name : rawName;
    const entry = name === undefined ? undefined : this.find(name)?.entry;
    return entry && this.names.claim(calledAs, toolIdOf(entry)) ? entry : undefined;
  }

  private find(name: string): Grant | undefined {
    return this.hub.offers.findTool(this.hub.agents.rulesOf(this.agentId), name);
  }

  private pagerName(): string {
    return this.names.fullName({ id: PAGER.id, name: PAGER.name, prefix: "toolyard" });
  }
}

function paramsOf(name: string, args: RawJson): Fields {
  return new Map([
    ["name", encode(name)],
    ["arguments", args],
  ]);
}

function explain(error: unknown, { secrets }: Hub): string {
  // The hub is stopping, and would refuse whatever else the model tried.
  if (error instanceof Fault && error.status === 503) throw error;
  if (error instanceof RpcError) return describeRefusal(error, secrets);
  if (error instanceof Fault || error instanceof Abandoned) return error.message;
  throw error;
}
