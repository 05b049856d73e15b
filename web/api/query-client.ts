import { MutationCache, type Query, QueryCache, QueryClient } from "@tanstack/react-query";
import { isRefusal, request, Unreachable } from "./request.ts";

export const SESSION_PATH = "/session";

/** A query's key is the path that it reads. */
export function createQueryClient(): QueryClient {
  const noticeSignOut = (error: Error): void => {
    if (isRefusal(error, 401)) void reload(client, SESSION_PATH);
  };
  const client = new QueryClient({
    queryCache: new QueryCache({
      onError(error, query) {
        if (query.queryKey[0] !== SESSION_PATH) noticeSignOut(error);
      },
    }),
    mutationCache: new MutationCache({ onError: noticeSignOut }),
    defaultOptions: {
      queries: {
        queryFn: ({ queryKey, signal }) => request("GET", String(queryKey[0]), undefined, signal),
        retry: (failures, error) => error instanceof Unreachable && failures < 2,
        // A hub on this machine answers while the browser is offline.
        networkMode: "always",
      },
      mutations: { networkMode: "always" },
    },
  });
  return client;
}

/** Reads again whatever is on screen from under these paths, and marks the rest as outdated. */
export async function reload(client: QueryClient, ...paths: string[]): Promise<void> {
  const predicate = ({ queryKey }: Query): boolean => paths.some((path) => String(queryKey[0]).startsWith(path));
  const underWay = client.getQueryCache().findAll({ predicate, fetchStatus: "fetching" });
  const firstReads = underWay.filter(({ state }) => state.data === undefined);
  await client.invalidateQueries({ predicate });
  // A first read is left to finish, although its answer may be from before the change.
  await client.invalidateQueries({ predicate: (query) => firstReads.includes(query) });
}
