import type { Usage } from "../../domain/chat.ts";
import { Fault } from "../../domain/errors.ts";
import type { Happening, ProviderNotes, Reasoning } from "../../domain/history.ts";
import type { ProviderRecord } from "../../store/provider-rows.ts";

/** Every request repeats them, and providers limit their number and the size of a request. */
export const MAX_RESULT_IMAGES = 8;

export interface Model {
  provider: ProviderRecord;
  modelName: string;
}

export interface ModelTool {
  name: string;
  /** From `writeToolDetails`. */
  details: string;
}

export interface Sampling {
  temperature?: number;
  topP?: number;
  maxOutputTokens?: number;
  stopSequences?: string[];
  presencePenalty?: number;
  frequencyPenalty?: number;
  seed?: number;
  responseFormat?: { type: "json"; name?: string; schema?: Record<string, unknown> };
}

export interface ModelRequest extends Model {
  system: string;
  history: readonly Happening[];
  showsImages: boolean;
  tools: ModelTool[];
  sampling?: Sampling;
  signal: AbortSignal;
  onText(text: string): void;
}

export interface ModelAnswer {
  text: string;
  reasoning: Reasoning[];
  calls: { id: string; calledAs: string; arguments: string; notes?: ProviderNotes }[];
  finishReason: "stop" | "length" | "content_filter";
  usage: Usage;
}

/** The provider found fault with the content of the request, so the same request would fail again. */
export class RefusedRequest extends Fault {}

export function authorOf({ provider, modelName }: Model): string {
  return `${provider.id} ${modelName}`;
}
