import type { StartedToolCall } from "./chat.ts";

export interface Image {
  mediaType: string;
  /** Base64, or an address for the provider to read. The hub never fetches it. */
  source: { data: string } | { url: string };
}

/** What a provider adds to a part of its answer and wants back with it, such as a signature. */
export type ProviderNotes = Record<string, Record<string, string>>;

export interface Reasoning {
  text: string;
  notes?: ProviderNotes;
}

export interface ModelCall extends StartedToolCall {
  notes?: ProviderNotes;
}

export interface UserMessage {
  kind: "user";
  parts: (string | Image)[];
}

interface GivesNames {
  /** The names that this event was the first to use, each with the tool that it means from then on. */
  names?: [name: string, toolId: string][];
}

export interface ModelMessage extends GivesNames {
  kind: "model";
  text: string;
  calls: ModelCall[];
  /** Only the model that wrote the reasoning is given it again. */
  reasoning?: { author: string; parts: Reasoning[] };
}

export interface ToolResult extends GivesNames {
  kind: "result";
  callId: string;
  /** As the model is given it. */
  text: string;
  isCut: boolean;
  images: Image[];
  isError: boolean;
  durationMs: number;
}

/** An answer that the hub gave in the model's place. */
export interface HubMessage {
  kind: "hub";
  text: string;
}

export interface Failure {
  kind: "failure";
  text: string;
  /** The provider would not take the request. A user's message that met this at once is not sent again. */
  wasRefused: boolean;
}

export type Happening = UserMessage | ModelMessage | ToolResult | HubMessage | Failure;

/** A conversation is a list of these, which only grows. */
export type HistoryEvent = Happening & { time: string };

const NO_RESULT = "The turn ended before this call had a result. The call may have run.";

/** Finds the result of a call, and stands in for one that never came. */
export function resultsIn(history: readonly Happening[]): (callId: string) => ToolResult {
  const results = new Map(history.flatMap((event) => (event.kind === "result" ? [[event.callId, event]] : [])));
  return (callId) =>
    results.get(callId) ?? {
      kind: "result",
      callId,
      text: NO_RESULT,
      isCut: false,
      images: [],
      isError: true,
      durationMs: 0,
    };
}
