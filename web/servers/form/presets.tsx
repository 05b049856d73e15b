import { BookOpen, Brain, FlaskConical, Folder, GitBranch, GitPullRequest, Globe, MousePointer2 } from "lucide-react";
import type { ReactNode } from "react";
import type { ServerDraft } from "./server-draft.ts";
import { useFormText } from "./text.ts";

const npx = (...args: string[]): Partial<ServerDraft> => ({ command: "npx", argsJson: ["-y", ...args] });
const uvx = (...args: string[]): Partial<ServerDraft> => ({ command: "uvx", argsJson: args });
const remote = (url: string): Partial<ServerDraft> => ({ transport: "streamable_http", url });

const PRESETS = [
  { name: "filesystem", icon: Folder, settings: npx("@modelcontextprotocol/server-filesystem", "/path/to/folder") },
  {
    name: "github",
    icon: GitPullRequest,
    settings: {
      ...remote("https://api.githubcopilot.com/mcp/"),
      headersJson: [["Authorization", "Bearer ${GITHUB_TOKEN}"]],
    } satisfies Partial<ServerDraft>,
  },
  { name: "playwright", icon: MousePointer2, settings: npx("@playwright/mcp@latest") },
  { name: "context7", icon: BookOpen, settings: remote("https://mcp.context7.com/mcp") },
  { name: "fetch", icon: Globe, settings: uvx("mcp-server-fetch") },
  { name: "git", icon: GitBranch, settings: uvx("mcp-server-git", "--repository", "/path/to/repository") },
  {
    name: "memory",
    icon: Brain,
    // Left alone, it would keep its file in npx's cache.
    settings: {
      ...npx("@modelcontextprotocol/server-memory"),
      envJson: [["MEMORY_FILE_PATH", "/path/to/memory.jsonl"]],
    } satisfies Partial<ServerDraft>,
  },
  { name: "everything", icon: FlaskConical, settings: npx("@modelcontextprotocol/server-everything") },
] as const;

interface PresetsProps {
  chosen: string;
  onChoose(settings: Partial<ServerDraft>): void;
}

export function Presets({ chosen, onChoose }: PresetsProps): ReactNode {
  const text = useFormText();
  return (
    <fieldset>
      <legend className="field-label">{text.presets}</legend>
      <div className="presets">
        {PRESETS.map(({ name, icon: Icon, settings }) => (
          <button
            key={name}
            type="button"
            className="card preset"
            aria-pressed={name === chosen}
            onClick={() => onChoose({ name, description: text.presetHints[name], ...settings })}
          >
            <Icon />
            <strong>{name}</strong>
            <span className="field-hint">{text.presetHints[name]}</span>
          </button>
        ))}
      </div>
    </fieldset>
  );
}
