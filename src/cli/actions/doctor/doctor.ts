import type { AgentView } from "../../../domain/agent.ts";
import type { ServerView } from "../../../domain/server.ts";
import type { SystemView } from "../../../domain/system.ts";
import type { HeldTools } from "../../../domain/tool-change.ts";
import { ExitCode } from "../../cli-error.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { bold, green, type JsonOption, print, red, report, yellow } from "../../terminal/output.ts";
import { count } from "../../terminal/words.ts";
import { checkAgent, checkHub, checkPath, checkServer, type Finding } from "./checks.ts";

const MARKS = { ok: green("✓"), warning: yellow("!"), problem: red("✗") };

export async function examine(hub: HubClient, options: JsonOption): Promise<void> {
  const findings = await findingsFor(hub);
  const amountOf = (level: Finding["level"]): number => findings.filter((finding) => finding.level === level).length;
  report(options, findings, () => {
    for (const { level, subject, summary, details } of findings) {
      print(MARKS[level], " ", bold(subject), `: ${summary}`);
      for (const detail of details) print(detail.replace(/^/gm, "    "));
    }
    print(`\n${count(amountOf("problem"), "problem")}, ${count(amountOf("warning"), "warning")}.`);
  });
  if (amountOf("problem") > 0) process.exitCode = ExitCode.failed;
}

async function findingsFor(hub: HubClient): Promise<Finding[]> {
  const [system, servers, agents, held] = await Promise.all([
    hub.get<SystemView>("/system"),
    hub.get<ServerView[]>("/mcp/servers"),
    hub.get<AgentView[]>("/agents"),
    hub.get<HeldTools[]>("/tools/pending"),
  ]);
  const paths = hub.address.isLocal ? { hub: system.path, shell: process.env.PATH ?? "" } : undefined;
  const heldCounts = new Map(held.map(({ serverId, tools }) => [serverId, tools.length]));
  const findings = [checkHub(system)];
  if (paths) findings.push(checkPath(paths));
  for (const server of servers) findings.push(checkServer(server, heldCounts.get(server.id) ?? 0, paths));
  for (const agent of agents) findings.push(checkAgent(agent, await hub.get(`/agents/${agent.id}/tools`)));
  return findings;
}
