import type { AgentView } from "../../../domain/agent.ts";
import type { ApprovalView } from "../../../domain/approval.ts";
import type { AvailableTool } from "../../../domain/binding.ts";
import { fieldsOf } from "../../../protocol/json-reader.ts";
import { decode, EMPTY_OBJECT, fromBytes, RAW_ENCODING, type RawJson, toText } from "../../../protocol/raw-json.ts";
import { CliError, ExitCode } from "../../cli-error.ts";
import { unknownName } from "../../lookup.ts";
import { findAgent } from "../../rest/find.ts";
import { type HubClient, Refusal } from "../../rest/hub-client.ts";
import { dim, type JsonOption, note, print, type Text } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { quoted, size } from "../../terminal/words.ts";
import { argumentsFrom } from "./arguments.ts";
import { definitionOf, type Schema } from "./definitions.ts";

const APPROVAL_CHECK_MS = 1000;

interface Content {
  type?: string;
  text?: string;
  data?: string;
  blob?: string;
  mimeType?: string;
  uri?: string;
  resource?: Content;
}

export async function callTool(
  hub: HubClient,
  name: string,
  words: string[],
  options: JsonOption & { agent: string },
): Promise<void> {
  const agent = await findAgent(hub, options.agent);
  const args = await argumentsFrom(words, () => schemaOf(hub, name));
  const result = await send(hub, agent, name, args).catch(async (error) => {
    throw error instanceof Refusal && error.status === 404 ? await whyUnknown(hub, agent, name) : error;
  });
  const isError = fieldsOf(result).get("isError") === "true";
  if (options.json) print(toText(result));
  else for (const line of linesOf(result)) (isError ? note : print)(line);
  if (isError) process.exitCode = ExitCode.failed;
}

async function send(hub: HubClient, agent: AgentView, name: string, args: RawJson): Promise<RawJson> {
  let label = `Calling ${name}`;
  const check = setTimeout(async () => {
    const waiting = await hub.get<ApprovalView[]>("/approvals").catch(() => []);
    if (waiting.some(({ agentId, title }) => agentId === agent.id && title === name)) {
      label += ", which needs approval (toolyard approvals)";
    }
  }, APPROVAL_CHECK_MS).unref();
  const path = `/agents/${agent.id}/tools/${encodeURIComponent(name)}/call`;
  const response = await withProgress(
    () => label,
    hub.open("POST", path, { rawBody: Buffer.from(args, RAW_ENCODING) }),
  );
  clearTimeout(check);
  return fieldsOf(fromBytes(await hub.bytesOf(response))).get("data") ?? EMPTY_OBJECT;
}

async function schemaOf(hub: HubClient, name: string): Promise<Schema | undefined> {
  const tool = (await hub.get<AvailableTool[]>("/tools/available")).find((tool) => tool.name === name);
  return tool && (await definitionOf(hub, tool)).inputSchema;
}

/** The hub tells a caller nothing of tools that are not its own, but an admin may look. */
async function whyUnknown(hub: HubClient, agent: AgentView, name: string): Promise<CliError> {
  const tools = await hub.get<AvailableTool[]>("/tools/available");
  const tool = tools.find((tool) => tool.name === name);
  if (tool) return new CliError(whyNotOffered(agent, tool), ExitCode.notFound);
  const names = tools.map((tool) => tool.name);
  return unknownName("tool", name, names);
}

function whyNotOffered(agent: AgentView, { name, status }: AvailableTool): string {
  if (!agent.enabled) return `The agent "${agent.name}" is disabled.`;
  if (status === "unavailable") {
    return `${name} is unavailable: its server is disabled, filters it out, or holds it for review.`;
  }
  return `The agent "${agent.name}" does not have ${name}. Give it with: toolyard agent bind ${quoted(agent.name)} ${name}`;
}

function linesOf(result: RawJson): Text[] {
  const fields = fieldsOf(result);
  const content = [decode(fields.get("content")) ?? []].flat() as (Content | null)[];
  const structured = fields.get("structuredContent");
  if (content.length === 0 && structured) return [toText(structured)];
  return content.map((item) => lineOf({ ...item, ...item?.resource })).filter((line) => line !== "");
}

function lineOf({ type, text, data, blob, mimeType, uri }: Content): Text {
  if (typeof text === "string") return text.replace(/\r?\n$/, "");
  const bytes = data ?? blob;
  const amount = typeof bytes === "string" && `${size(Buffer.byteLength(bytes, "base64"))}, which --json prints`;
  return dim(`[${[type, uri, mimeType, amount].filter(Boolean).join(", ")}]`);
}
