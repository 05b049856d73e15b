import { readFileSync } from "node:fs";
import { readConfig } from "../../src/clients/config.ts";
import { ImportPlan } from "../../src/hub/import-plan.ts";

export const sample = (name: string) => readFileSync(new URL(`../fixtures/configs/${name}`, import.meta.url), "utf8");

/** What importing a file would do, with no hub and no connection. */
export function plan(file: unknown, { client, project, existing = [], source = "the file" }: any = {}): any[] {
  const config = readConfig(typeof file === "string" ? file : JSON.stringify(file), client);
  return new ImportPlan(config, existing, { source, home: "/home/me", project, hubUrls: ["http://127.0.0.1:18088"] })
    .steps;
}

/** The step for a file with this one entry under `mcpServers`. */
export const planOne = (entry: unknown, options?: object) => plan({ mcpServers: { one: entry } }, options)[0];
