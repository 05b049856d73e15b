/** What the suite says about a client scenario. */
export interface Scenario {
  name: string;
  url: string;
  context: { client_id?: string; client_secret?: string; toolCalls?: ToolCall[] };
}

export interface ToolCall {
  name: string;
  arguments?: Record<string, unknown>;
}

export function readScenario(query: URLSearchParams): Scenario {
  return { name: query.get("name")!, url: query.get("url")!, context: JSON.parse(query.get("context")!) };
}

/** The server's `oauth` field. Without one, the hub registers itself where a server asks for OAuth. */
export function oauthSettings({ name, context }: Scenario): object | undefined {
  // The suite compares this address and never fetches it.
  if (name === "auth/basic-cimd") return { clientMetadataUrl: "https://conformance-test.local/client-metadata.json" };
  if (context.client_id === undefined) return undefined;
  const grant = name === "auth/client-credentials-basic" ? "client_credentials" : undefined;
  return { clientId: context.client_id, clientSecret: context.client_secret, grant };
}

/** These servers offer nothing: the suite watches how the hub connects. */
export function onlyConnects({ name }: Scenario): boolean {
  return name === "initialize" || name === "request-metadata";
}

/** By default every tool that the hub offers is called, so the suite notices one that should have been left out. */
export function toolCalls({ name, context }: Scenario, offered: string[]): ToolCall[] {
  if (name === "json-schema-ref-no-deref") return [];
  if (name === "tools_call") return [{ name: "add_numbers", arguments: { a: 2, b: 3 } }];
  if (context.toolCalls) return context.toolCalls;
  return offered.map((tool) => ({ name: tool, arguments: tool === "valid_tool" ? { region: "north" } : {} }));
}

/** A call to make while a question is open, to show that the waiting call's state does not leak into it. */
export function callDuringQuestion({ name }: Scenario): ToolCall | undefined {
  return name === "sep-2322-client-request-state" ? { name: "test_mrtr_unrelated", arguments: {} } : undefined;
}

/** In these scenarios the right outcome is that the hub does not connect, and says this. */
const REFUSALS: Record<string, string> = {
  "auth/scope-retry-limit": "still asks for a sign-in",
  "auth/resource-mismatch": "metadata is for another address",
  "auth/iss-supported-missing": "Issuer mismatch",
  "auth/iss-wrong-issuer": "Issuer mismatch",
  "auth/iss-unexpected": "Issuer mismatch",
  "auth/iss-normalized": "Issuer mismatch",
  "auth/metadata-issuer-mismatch": "Issuer mismatch",
};

/** What is wrong with the way that a scenario ended: with this error, or with none. */
export function complaintsAbout({ name }: Scenario, error: unknown): string[] {
  const refusal = REFUSALS[name];
  if (error === undefined) return refusal ? ["Driver: The hub connected, and should have refused to."] : [];
  return refusal && String(error).includes(refusal) ? [] : [`Driver: ${error}`];
}
