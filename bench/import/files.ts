import { MIB } from "../../src/domain/limits.ts";

const PROJECTS = 200;
const PROMPT = 'Why does "npm test" fail in src\\app?\nThe last lines are in the log. '.repeat(3);

function entry(index: number): object {
  const token = `token-${index}-0123456789abcdef`;
  return index % 2 === 0
    ? { command: "npx", args: ["-y", `example-server-${index}`, "/srv/docs"], env: { API_TOKEN: token } }
    : { type: "http", url: `https://server-${index}.example.com/mcp`, headers: { Authorization: `Bearer ${token}` } };
}

export function fileOfServers(count: number): string {
  const entries = Array.from({ length: count }, (_, index) => [`server-${index}`, entry(index)]);
  return JSON.stringify({ mcpServers: Object.fromEntries(entries) }, null, 2);
}

/** As Claude Code's grows: by the prompt history of many projects. Every tenth project has a server. */
export function claudeJson(mebibytes: number): string {
  const item = { display: PROMPT, pastedContents: {} };
  const history = Array(Math.ceil((mebibytes * MIB) / PROJECTS / JSON.stringify(item).length)).fill(item);
  const projects = Array.from({ length: PROJECTS }, (_, index) => [
    `/home/me/project-${index}`,
    { history, mcpServers: index % 10 === 0 ? { [`server-${index}`]: entry(index) } : {} },
  ]);
  return JSON.stringify({ numStartups: 1, projects: Object.fromEntries(projects) });
}
