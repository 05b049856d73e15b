import type { Client, HubAccess } from "../../../clients/client.ts";
import { ownProgram } from "../../../clients/client-views.ts";
import { hubConfig } from "../../../clients/hub-entry.ts";
import { Machine } from "../../../clients/machine.ts";
import type { NewKeyView } from "../../../domain/agent.ts";
import { type ImportEntry, KEY_PLACEHOLDER } from "../../../domain/client-import.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { canAsk, confirm } from "../../terminal/ask.ts";
import { bold, dim, green, type JsonOption, note, print, printJson, yellow } from "../../terminal/output.ts";
import { oneLine } from "../../terminal/safe-text.ts";
import { agentFor, type ClientAgent } from "./client-agent.ts";
import { ClientFile } from "./client-file.ts";
import { clientNamed } from "./client-named.ts";

interface SetupOptions extends JsonOption {
  agent?: string;
  write?: boolean;
  yes?: boolean;
}

export async function setUp(hub: HubClient, clientName: string, options: SetupOptions): Promise<void> {
  const client = clientNamed(clientName);
  const file = new ClientFile(new Machine(), client);
  const accessWith = (key: string): HubAccess => ({ url: hub.address.url, key, program: ownProgram() });
  if (options.write) file.checkEditable(accessWith(KEY_PLACEHOLDER));
  const entries = options.write ? await file.entries(hub) : [];

  const agent = await agentFor(hub, client, options.agent);
  if (!options.json) describeAgent(agent);
  const removed = await chooseRemovals(entries.filter(agent.isServed), file, options);
  const { id, key } = await hub.post<NewKeyView>(`/agents/${agent.id}/keys`, { body: { name: client.name } });
  let backup: string | null = null;
  try {
    if (options.write) backup = file.save(accessWith(key), removed);
  } catch (error) {
    await hub.delete(`/agents/${agent.id}/keys/${id}`);
    throw error;
  }

  const config = hubConfig(client, accessWith(key));
  if (options.json) {
    const result = options.write ? { backup, removed: namesOf(removed) } : { key, config };
    printJson({ client: client.id, agent: agent.name, servers: agent.bound, file: file.path, ...result });
  } else if (options.write) {
    const kept = entries.filter((entry) => entry.outcome !== "self" && !removed.includes(entry));
    describeEdit(client, file, { backup, removed, kept });
  } else {
    note(`Add this to ${file.shortPath}, or run again with --write. The key is shown only this once.\n`);
    print(config.trimEnd());
  }
}

function describeAgent({ name, isNew, bound, unbound }: ClientAgent): void {
  const servers = bound.length > 0 ? bound.join(", ") : "no server yet";
  note(isNew ? "Created the agent " : "Using the agent ", bold(name), `, bound to: ${servers}`);
  if (unbound.length > 0) note(yellow(`It is not bound to: ${unbound.join(", ")}. See: toolyard agent bind --help`));
}

async function chooseRemovals(served: ImportEntry[], file: ClientFile, options: SetupOptions): Promise<ImportEntry[]> {
  if (served.length === 0 || options.yes) return served;
  note(`The hub now serves these entries of ${file.shortPath}: ${namesOf(served).join(", ")}`);
  if (canAsk()) return (await confirm("Take them out, so that no tool appears twice?")) ? served : [];
  note("They stay, as there is no terminal to ask on. --yes takes them out.");
  return [];
}

function describeEdit(
  client: Client,
  file: ClientFile,
  { backup, removed, kept }: { backup: string | null; removed: ImportEntry[]; kept: ImportEntry[] },
): void {
  print(green(`Added the hub to ${file.shortPath}.`));
  if (removed.length > 0) print(dim("  Taken out  "), namesOf(removed).join(", "));
  if (kept.length > 0) print(dim("  Kept       "), namesOf(kept).join(", "));
  if (backup) print(dim("  Backup     "), backup);
  print(`Restart ${client.name} to use it.`);
}

function namesOf(entries: ImportEntry[]): string[] {
  return entries.map(({ path }) => oneLine(path.at(-1) ?? ""));
}
