import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import type { HubEvent } from "../../src/domain/event.ts";
import { reload, SESSION_PATH } from "./query-client.ts";
import { isRefusal, stream } from "./request.ts";

const RECONNECT_MS = 2000;
const BETWEEN_RELOADS_MS = 700;

/** What each event outdates. */
const OUTDATED: Record<HubEvent["type"], string[]> = {
  ready: ["/"],
  server: ["/mcp/servers", "/acp", "/tools", "/agents/"],
  tools: ["/mcp/servers", "/tools", "/agents/"],
  agent: ["/agents"],
  calls: ["/calls"],
  approval: ["/approvals"],
  log: ["/mcp/servers/"],
};

/** Keeps what is on screen up to date with an event stream, and tells whether the stream has broken off. */
export function useEvents(path: string, enabled = true): { isCutOff: boolean } {
  const client = useQueryClient();
  const [isCutOff, setCutOff] = useState(false);
  // A browser opens six connections to a host at most, so a stream in every hidden tab would block this one.
  const isVisible = useSyncExternalStore(onVisibilityChange, () => !document.hidden);

  useEffect(() => {
    if (!enabled || !isVisible) return undefined;
    const listening = new AbortController();
    void follow(client, path, listening.signal, setCutOff);
    return () => listening.abort();
  }, [client, path, enabled, isVisible]);

  return { isCutOff };
}

async function follow(
  client: QueryClient,
  path: string,
  signal: AbortSignal,
  setCutOff: (isCutOff: boolean) => void,
): Promise<void> {
  const outdate = pacedReloads(client);
  const onEvent = ({ type }: HubEvent): void => {
    setCutOff(false);
    void outdate(OUTDATED[type]);
  };
  while (!signal.aborted) {
    await stream("GET", path, { signal, onEvent }).catch((error) => {
      if (isRefusal(error, 401)) void reload(client, SESSION_PATH);
    });
    if (!signal.aborted) setCutOff(true);
    await pause(RECONNECT_MS);
  }
}

/** The first event reloads at once. Those that follow are gathered, so that a busy hub is not asked without rest. */
function pacedReloads(client: QueryClient): (paths: string[]) => Promise<void> {
  const due = new Set<string>();
  let isReloading = false;
  return async (paths) => {
    for (const path of paths) due.add(path);
    if (isReloading) return;
    isReloading = true;
    while (due.size > 0) {
      const reloading = reload(client, ...due);
      due.clear();
      await Promise.all([reloading, pause(BETWEEN_RELOADS_MS)]);
    }
    isReloading = false;
  };
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
