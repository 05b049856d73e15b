/** `modern` is revision 2026-07-28, which has no sessions. `legacy` is every revision before it. */
export type Era = "modern" | "legacy";

export const MODERN_REVISION = "2026-07-28";
export const LATEST_LEGACY_REVISION = "2025-11-25";
export const LEGACY_REVISIONS: readonly string[] = [LATEST_LEGACY_REVISION, "2025-06-18", "2025-03-26", "2024-11-05"];

/** The keys of `_meta` that carry, on each modern message, what a legacy session holds. */
export const Meta = {
  namespace: "io.modelcontextprotocol/",
  revision: "io.modelcontextprotocol/protocolVersion",
  clientInfo: "io.modelcontextprotocol/clientInfo",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  logLevel: "io.modelcontextprotocol/logLevel",
  serverInfo: "io.modelcontextprotocol/serverInfo",
  subscriptionId: "io.modelcontextprotocol/subscriptionId",
} as const;
