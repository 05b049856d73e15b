import type { HubClient } from "../rest/hub-client.ts";
import { tryBrowser } from "../terminal/browser.ts";
import { type JsonOption, note, print, report } from "../terminal/output.ts";

export async function openConsole(hub: HubClient, options: JsonOption & { browser: boolean }): Promise<void> {
  const link = await hub.post<{ url: string }>("/session/links");
  report(options, link, () => {
    note("This link signs you in to the console, once and within two minutes:");
    print(link.url);
  });
  if (options.browser && !options.json) await tryBrowser(link.url);
}
