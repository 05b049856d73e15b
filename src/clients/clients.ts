import type { ClientId } from "../domain/client-import.ts";
import type { Client } from "./client.ts";
import { claudeCode } from "./formats/claude-code.ts";
import { claudeDesktop } from "./formats/claude-desktop.ts";
import { cline } from "./formats/cline.ts";
import { codex } from "./formats/codex.ts";
import { cursor } from "./formats/cursor.ts";
import { gemini } from "./formats/gemini.ts";
import { opencode } from "./formats/opencode.ts";
import { vscode } from "./formats/vscode.ts";
import { windsurf } from "./formats/windsurf.ts";
import { zed } from "./formats/zed.ts";

const BY_ID: Readonly<Record<ClientId, Client>> = {
  "claude-code": claudeCode,
  "claude-desktop": claudeDesktop,
  cline,
  codex,
  cursor,
  gemini,
  opencode,
  vscode,
  windsurf,
  zed,
};

export const CLIENTS: readonly Client[] = Object.values(BY_ID);

export function clientById(id: ClientId): Client {
  return BY_ID[id];
}
