import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ServerStatus, ServerView } from "../../src/domain/server.ts";
import { useQuickAction } from "../api/actions.ts";
import { request } from "../api/request.ts";
import { useHubText } from "../text/hub-text.ts";
import { useWords } from "../text/words.ts";
import { Badge, Status, type Tone } from "../ui/badge.tsx";
import { IconButton } from "../ui/button.tsx";
import { DeleteButton } from "../ui/dialog.tsx";
import { EnabledSwitch } from "../ui/enabled-switch.tsx";
import { Identity } from "../ui/identity.tsx";
import { useToast } from "../ui/toasts.tsx";
import { useChangeText, useServerText } from "./text.ts";

export interface ServerProps {
  server: ServerView;
}

const TONES: Record<ServerStatus, Tone> = {
  connected: "success",
  disconnected: "neutral",
  error: "danger",
  connecting: "accent",
  idle: "neutral",
  needs_auth: "warning",
};

/** The command line or the URL. */
export function addressOf({ transport, command, argsJson, url }: ServerView): string {
  return transport === "stdio" ? [command, ...JSON.parse(argsJson)].join(" ") : (url ?? "");
}

export function problemOf({ enabled, lastError }: ServerView): string | null {
  return enabled ? lastError : null;
}

export function ServerState({ server }: ServerProps): ReactNode {
  const text = useServerText();
  const words = useWords();
  const hubText = useHubText();
  if (!server.enabled) return <Status>{words.disabled}</Status>;
  return (
    <Status tone={TONES[server.lastStatus]} title={server.lastError ? hubText(server.lastError) : undefined}>
      {text.statuses[server.lastStatus]}
    </Status>
  );
}

export function OriginBadge({ server }: ServerProps): ReactNode {
  const text = useServerText();
  if (server.managedBy) return <Badge tone="accent">ACP</Badge>;
  return server.builtin && <Badge>{text.builtin}</Badge>;
}

export function ServerIdentity({ server, heldCount }: ServerProps & { heldCount?: number }): ReactNode {
  const text = useChangeText();
  const { needsSignIn } = useServerText();
  const isSignedOut = server.lastStatus === "needs_auth";
  const hubText = useHubText();
  const problem = problemOf(server);
  const href = `/servers/${server.id}`;
  return (
    <Identity
      name={server.name}
      href={href}
      badges={
        <>
          <OriginBadge server={server} />
          {heldCount && <Badge tone="warning">{text.toReview(heldCount)}</Badge>}
        </>
      }
      detail={server.description ?? <code>{addressOf(server)}</code>}
    >
      {problem && (
        <p className="server-problem" data-tone={isSignedOut ? "warning" : "danger"}>
          {isSignedOut ? (
            <Link href={href} className="link">
              {needsSignIn}
            </Link>
          ) : (
            hubText(problem)
          )}
        </p>
      )}
    </Identity>
  );
}

export function ServerSwitch({ server, path }: ServerProps & { path: string }): ReactNode {
  return <EnabledSwitch of={server} save={(enabled) => request("PUT", `${path}/toggle?enabled=${enabled}`)} />;
}

export function ServerActions({ server, onDeleted }: ServerProps & { onDeleted?(): void }): ReactNode {
  const text = useServerText();
  const words = useWords();
  const toast = useToast();
  const hubText = useHubText();
  const path = `/mcp/servers/${server.id}`;
  const refresh = useQuickAction(() => request<ServerView>("POST", `${path}/refresh`), {
    onSuccess: ({ name, lastError }) =>
      lastError ? toast("danger", hubText(lastError)) : toast("success", text.refreshed(name)),
  });
  if (server.managedBy) return null;
  return (
    <>
      <ServerSwitch server={server} path={path} />
      <IconButton
        icon={RefreshCw}
        label={text.refreshItem(server.name)}
        disabled={!server.enabled}
        busy={refresh.isPending}
        onClick={() => refresh.mutate()}
      />
      {server.builtin ? (
        <span className="icon-gap" />
      ) : (
        <DeleteButton
          label={words.deleteItem(server.name)}
          consequence={text.deleteWarning}
          path={path}
          onDeleted={onDeleted}
        />
      )}
    </>
  );
}
