import type { NewTokenView, Role, TokenView } from "../../domain/token.ts";
import { named } from "../lookup.ts";
import type { HubClient } from "../rest/hub-client.ts";
import { bold, type JsonOption, note, print, report } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { localTime } from "../terminal/words.ts";

export async function addToken(hub: HubClient, name: string, options: JsonOption & { role: Role }): Promise<void> {
  const made = await hub.post<NewTokenView>("/tokens", { body: { name, role: options.role } });
  report(options, made, () => {
    print(made.token);
    note(
      `The token is shown this once, and has the role ${made.role}.\nThe commands read it from TOOLYARD_ADMIN_TOKEN.`,
    );
  });
}

export async function listTokens(hub: HubClient, options: JsonOption): Promise<void> {
  const tokens = await hub.get<TokenView[]>("/tokens");
  report(options, tokens, () => {
    const rows = tokens.map(({ name, role, createTime }) => [name, role, localTime(createTime)]);
    if (rows.length === 0) note("There is no token but the hub's own. Make one with: toolyard token add NAME");
    else printTable(["NAME", "ROLE", "MADE"], rows);
  });
}

export async function removeToken(hub: HubClient, name: string, options: JsonOption): Promise<void> {
  const token = named("token", name, await hub.get<TokenView[]>("/tokens"));
  await hub.delete(`/tokens/${token.id}`);
  report(options, null, () => print("Revoked ", bold(token.name), "."));
}
