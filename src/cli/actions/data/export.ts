import { Document, Scalar, visit } from "yaml";
import type { HubFile } from "../../../domain/hub-file.ts";
import { writeWhole } from "../../files.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { bold, type JsonOption, note, write } from "../../terminal/output.ts";
import { safeText } from "../../terminal/safe-text.ts";
import { count } from "../../terminal/words.ts";

export async function exportHub(hub: HubClient, path: string | undefined, { json }: JsonOption): Promise<void> {
  const file = await hub.get<HubFile>("/export");
  const text = json || /\.json$/i.test(path ?? "") ? `${safeText(JSON.stringify(file, null, 2))}\n` : asYaml(file);
  if (path === undefined || path === "-") return write(process.stdout, [text]);
  await writeWhole(path, [text]);
  note(`Wrote ${count(file.servers.length, "server")} and ${count(file.agents.length, "agent")} to `, bold(path), ".");
  if (file.secrets.length > 0)
    note(`It holds no secrets. On another hub, apply needs these variables: ${file.secrets.join(", ")}`);
}

/** Text with unsafe characters is double-quoted, the one style in which their escapes mean the same. */
export function asYaml(value: unknown): string {
  const document = new Document(value, { compat: "yaml-1.1" });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === "string" && safeText(node.value) !== node.value) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return safeText(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}
