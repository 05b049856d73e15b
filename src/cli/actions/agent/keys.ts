import type { AgentView, KeyView, NewKeyView } from "../../../domain/agent.ts";
import type { SystemView } from "../../../domain/system.ts";
import { usageError } from "../../cli-error.ts";
import { unknownName } from "../../lookup.ts";
import { findAgent } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { type JsonOption, note, print, report } from "../../terminal/output.ts";
import { printTable } from "../../terminal/table.ts";
import { localTime } from "../../terminal/words.ts";

const UNIT_MS: Record<string, number> = { h: 3_600_000, d: 86_400_000 };

interface Options extends JsonOption {
  name?: string;
  expiresAt?: string;
  list?: boolean;
  revoke?: string;
}

export async function manageKeys(hub: HubClient, agentName: string, options: Options): Promise<void> {
  const agent = await findAgent(hub, agentName);
  if (options.list) await listKeys(hub, agent, options);
  else if (options.revoke !== undefined) await revokeKey(hub, agent, options.revoke, options);
  else await addKey(hub, agent, options);
}

async function addKey(hub: HubClient, agent: AgentView, options: Options): Promise<void> {
  const { publicUrl } = await hub.get<SystemView>("/system");
  const body = { name: options.name, expiresAt: options.expiresAt && expiryOf(options.expiresAt) };
  const key = await hub.post<NewKeyView>(`/agents/${agent.id}/keys`, { body });
  report(options, key, () => {
    print(key.key);
    note(`The key is shown this once.\nA client sends it to ${publicUrl}/mcp as "Authorization: Bearer KEY".`);
  });
}

async function listKeys(hub: HubClient, agent: AgentView, options: JsonOption): Promise<void> {
  const keys = await hub.get<KeyView[]>(`/agents/${agent.id}/keys`);
  const when = (time: string | null): string => (time ? localTime(time) : "never");
  report(options, keys, () => {
    const rows = keys.map((key) => [
      key.id,
      key.name ?? "",
      when(key.createTime),
      when(key.lastUsedAt),
      when(key.expiresAt),
    ]);
    if (rows.length === 0) note("It has no keys.");
    else printTable(["ID", "NAME", "MADE", "LAST USED", "EXPIRES"], rows);
  });
}

async function revokeKey(hub: HubClient, agent: AgentView, word: string, options: JsonOption): Promise<void> {
  const keys = await hub.get<KeyView[]>(`/agents/${agent.id}/keys`);
  const byId = keys.filter(({ id }) => id === word);
  const matches = byId.length > 0 ? byId : keys.filter(({ name }) => name === word);
  const [key] = matches;
  if (!key)
    throw unknownName(
      "key",
      word,
      keys.map(({ id, name }) => name ?? id),
    );
  if (matches.length > 1) {
    throw usageError(`Several keys have that name. Give one of their ids: ${matches.map(({ id }) => id).join(", ")}.`);
  }
  await hub.delete(`/agents/${agent.id}/keys/${key.id}`);
  report(options, null, () => print(`Revoked the key ${key.name ?? key.id}.`));
}

/** The hub checks a date or time. */
function expiryOf(text: string): string {
  const [, amount, unit = ""] = /^(\d{1,5})([hd])$/.exec(text) ?? [];
  if (amount) return new Date(Date.now() + Number(amount) * (UNIT_MS[unit] ?? 0)).toISOString();
  if (!/^\d{4}-/.test(text)) throw usageError("--expires takes hours, days or a date, such as 12h, 30d or 2030-01-31.");
  return text.includes("T") ? text : `${text}T00:00:00Z`;
}
