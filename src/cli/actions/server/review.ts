import type { HeldTools, PendingTools, ToolChangePage, ToolDiff } from "../../../domain/tool-change.ts";
import { usageError } from "../../cli-error.ts";
import { unknownName } from "../../lookup.ts";
import { findServer, Names } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { canAsk, confirm } from "../../terminal/ask.ts";
import { bold, cyan, dim, green, type JsonOption, note, print, red, report, type Text } from "../../terminal/output.ts";
import { oneLine } from "../../terminal/safe-text.ts";
import { printTable } from "../../terminal/table.ts";
import { count, localTime, quoted } from "../../terminal/words.ts";

const NOTHING_HELD = "No tools are held for review.";
const DIFF_COLOURS: Record<string, (line: string) => Text> = { "+": green, "-": red, "@": cyan };

interface Options extends JsonOption {
  accept?: boolean;
  history?: boolean;
  tools?: string[];
}

export async function reviewTools(hub: HubClient, name: string | undefined, options: Options): Promise<void> {
  if (name === undefined) {
    if (options.accept || options.history || options.tools) throw usageError("Name the server.");
    return listHeld(hub, options);
  }
  const server = await findServer(hub, name);
  const path = `/mcp/servers/${server.id}/tools`;
  if (options.history) return showHistory(await hub.get(`${path}/changes`), options);

  const { digest, tools: held } = await hub.get<PendingTools>(`${path}/pending`);
  const tools = options.tools?.map((tool) => diffOf(tool, held)) ?? held;
  if (!options.json) for (const diff of tools) printDiff(diff);
  const mayAsk = tools.length > 0 && !options.json && canAsk();
  if (options.accept || (mayAsk && (await confirm(`Accept ${count(tools.length, "tool")}?`)))) {
    // With the digest, the hub accepts nothing that has changed since it was shown.
    const outcome = await hub.post<{ accepted: string[] }>(`${path}/accept`, {
      body: { digest, tools: options.tools },
    });
    return report(options, outcome, () => print(`Accepted ${count(outcome.accepted.length, "tool")}.`));
  }
  report(options, { digest, tools }, () =>
    note(tools.length === 0 ? NOTHING_HELD : `Held until: toolyard server review ${quoted(server.name)} --accept`),
  );
}

async function listHeld(hub: HubClient, options: JsonOption): Promise<void> {
  const held = await hub.get<HeldTools[]>("/tools/pending");
  const servers = await new Names(hub, "/mcp/servers").learn(held.map(({ serverId }) => serverId));
  report(options, held, () => {
    if (held.length === 0) return note(NOTHING_HELD);
    printTable(
      ["SERVER", "HELD TOOLS"],
      held.map(({ serverId, tools }) => [servers.of(serverId), tools.join(", ")]),
    );
    note("\nSee what changed with: toolyard server review SERVER");
  });
}

function showHistory({ changes }: ToolChangePage, options: JsonOption): void {
  report(options, changes, () => {
    if (changes.length === 0) note("Its tools have not changed.");
    for (const { time, tools } of changes.toReversed()) {
      print(dim(localTime(time)));
      for (const diff of tools) printDiff(diff);
    }
  });
}

function diffOf(name: string, held: ToolDiff[]): ToolDiff {
  const diff = held.find(({ tool }) => tool === name);
  if (diff) return diff;
  throw unknownName(
    "held tool",
    name,
    held.map(({ tool }) => tool),
  );
}

function printDiff({ tool, kind, fields, diff }: ToolDiff): void {
  print(bold(oneLine(tool)), ` was ${kind}`, kind === "changed" ? oneLine(`: ${fields.join(", ")}`) : "");
  for (const line of diff.split("\n")) print(DIFF_COLOURS[line.charAt(0)]?.(line) ?? line);
  print();
}
