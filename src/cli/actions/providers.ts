import type { ProviderChanges, ProviderTestOutcome, ProviderView } from "../../domain/provider.ts";
import { findProvider } from "../rest/find.ts";
import type { HubClient } from "../rest/hub-client.ts";
import { offerToStop, secretFrom } from "../terminal/ask.ts";
import { bold, dim, type JsonOption, note, print, report } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { printTable } from "../terminal/table.ts";
import { quoted } from "../terminal/words.ts";
import { requireChanges } from "./changes.ts";
import { reportTest } from "./test-outcome.ts";

type Options = ProviderChanges & JsonOption;

export async function addProvider(hub: HubClient, name: string, { json, ...typed }: Options): Promise<void> {
  const provider = await hub.post<ProviderView>("/providers", { body: { name, ...(await withKey(typed)) } });
  report({ json }, provider, () => {
    print("Added ", bold(provider.name), ".");
    note(`List its models with:  toolyard provider test ${quoted(provider.name)}`);
    note(`Give an agent one:     toolyard agent edit default --provider ${quoted(provider.name)} --model MODEL`);
  });
}

export async function editProvider(hub: HubClient, name: string, { json, ...typed }: Options): Promise<void> {
  const { id } = await findProvider(hub, name);
  const provider = await hub.put<ProviderView>(`/providers/${id}`, { body: await withKey(requireChanges(typed)) });
  report({ json }, provider, () => print("Changed ", bold(provider.name), "."));
}

export async function listProviders(hub: HubClient, options: JsonOption): Promise<void> {
  const providers = await hub.get<ProviderView[]>("/providers");
  report(options, providers, () => {
    const rows = providers.map(({ name, type, apiKey, baseUrl }) => [name, type, apiKey ?? dim("none"), baseUrl ?? ""]);
    if (rows.length === 0) note("There are no providers. Add one with: toolyard provider add");
    else printTable(["NAME", "TYPE", "KEY", "ADDRESS"], rows);
  });
}

export async function testProvider(hub: HubClient, name: string, { json, ...body }: JsonOption): Promise<void> {
  const { id } = await findProvider(hub, name);
  const outcome = await withProgress(
    `Testing ${name}`,
    hub.post<ProviderTestOutcome>(`/providers/${id}/test`, { body }),
  );
  reportTest({ json }, outcome, outcome.models);
}

export async function removeProvider(
  hub: HubClient,
  name: string,
  options: JsonOption & { yes?: boolean },
): Promise<void> {
  const provider = await findProvider(hub, name);
  await offerToStop(`Delete the provider "${provider.name}" and its key?`, options);
  await hub.delete(`/providers/${provider.id}`);
  report(options, null, () => print("Removed ", bold(provider.name), "."));
}

async function withKey(typed: ProviderChanges): Promise<ProviderChanges> {
  return typed.apiKey ? { ...typed, apiKey: await secretFrom(typed.apiKey, "API key") } : typed;
}
