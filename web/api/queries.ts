import {
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useQueries,
  useQuery,
} from "@tanstack/react-query";
import type { AgentView, KeyView } from "../../src/domain/agent.ts";
import type { ApprovalView } from "../../src/domain/approval.ts";
import type { AvailableTool, BindingView } from "../../src/domain/binding.ts";
import type { CallDetails, CallTotals, CallTotalsQuery } from "../../src/domain/call-log.ts";
import type { ConversationSummary, ConversationView } from "../../src/domain/chat.ts";
import type { ClientView } from "../../src/domain/client-import.ts";
import type { ProviderView } from "../../src/domain/provider.ts";
import type { ServerLogEntry, ServerView } from "../../src/domain/server.ts";
import type { TokenView } from "../../src/domain/token.ts";
import type { HeldTools, PendingTools } from "../../src/domain/tool-change.ts";
import { useCanApprove } from "../app/session.tsx";
import { request, withQuery } from "./request.ts";

type Query<Data> = UseQueryResult<Data>;

export interface ToolDefinition {
  name: string;
  description?: string;
  inputSchema: Record<string, unknown>;
}

/** No event tells that a key has been used. */
const UNUSED_KEY_POLL_MS = 3000;

export const useServers = (): Query<ServerView[]> => useGet("/mcp/servers");
export const useServer = (id: string): Query<ServerView> => useGet(`/mcp/servers/${encodeURIComponent(id)}`);
export const useServerLog = (id: string): Query<ServerLogEntry[]> => useGet(`/mcp/servers/${id}/logs`);
export const useCachedTools = (id: string): Query<ToolDefinition[]> => useGet(`/mcp/servers/${id}/tools`);
export const usePendingTools = (id: string): Query<PendingTools> => useGet(`/mcp/servers/${id}/tools/pending`);
export const useHeldTools = (): Query<HeldTools[]> => useGet("/tools/pending");
export const useAvailableTools = (): Query<AvailableTool[]> => useGet("/tools/available");
export const useAcpEndpoints = (): Query<ServerView[]> => useGet("/acp/endpoints");

export const useAgents = (): Query<AgentView[]> => useGet("/agents");
export const useAgent = (id: string): Query<AgentView> => useGet(`/agents/${encodeURIComponent(id)}`);
export const useBindings = (id: string): Query<BindingView[]> => useGet(`/agents/${id}/tools`);
export const useOfferedTools = (id: string): Query<ToolDefinition[]> => useGet(`/agents/${id}/effective-tools`);
export const useClients = (): Query<ClientView[]> => useGet("/clients");

export const useProviders = (): Query<ProviderView[]> => useGet("/providers");
export const useConversations = (agentId: string): Query<ConversationSummary[]> =>
  useGet(withQuery("/conversations", { agentId }));
export const useConversation = (id: string | undefined): Query<ConversationView> =>
  useGet(`/conversations/${id}`, id !== undefined);

export const useCall = (id: string): Query<CallDetails> => useGet(`/calls/${id}`);
export const useCallTotals = (query: CallTotalsQuery): Query<CallTotals> => useGet(withQuery("/calls/totals", query));
export const useApprovals = (): Query<ApprovalView[]> => useGet("/approvals", useCanApprove());
export const useTokens = (): Query<TokenView[]> => useGet("/tokens");

export const useKeys = (agentId: string): Query<KeyView[]> => useQuery(keysQuery(agentId));
export const useKeysOf = (agents: AgentView[]): Query<KeyView[]>[] =>
  useQueries({ queries: agents.map(({ id }) => keysQuery(id)) });

/** A log that is read from its newest page backwards. */
export function usePages<Page extends { nextCursor: string | null }>(
  path: string,
  filter: object = {},
): UseInfiniteQueryResult<Page[]> {
  return useInfiniteQuery({
    queryKey: [withQuery(path, filter)],
    queryFn: ({ pageParam: cursor, signal }) =>
      request<Page>("GET", withQuery(path, { ...filter, cursor }), undefined, signal),
    initialPageParam: "",
    getNextPageParam: ({ nextCursor }) => nextCursor,
    select: ({ pages }) => pages,
  });
}

function keysQuery(agentId: string): UseQueryOptions<KeyView[]> {
  return {
    queryKey: [`/agents/${agentId}/keys`],
    refetchInterval: ({ state }) => (state.data?.some(({ lastUsedAt }) => !lastUsedAt) ? UNUSED_KEY_POLL_MS : false),
  };
}

function useGet<Data>(path: string, enabled = true): Query<Data> {
  return useQuery({ queryKey: [path], enabled });
}
