import { randomUUID } from "node:crypto";
import type { ProviderType } from "../../domain/provider.ts";
import { encodeFields, fromText, RAW_ENCODING, type RawJson, writeObject } from "../../protocol/raw-json.ts";
import type { ModelTool } from "./model.ts";

/** All of a tool but its name, as the members of a JSON object. */
export function writeToolDetails(type: ProviderType, description: string | undefined, schema: object): string {
  const schemaKey = type === "anthropic" ? "input_schema" : "parameters";
  return writeObject(encodeFields({ description, [schemaKey]: schema })).slice(1, -1);
}

/**
 * Adds to the SDK's request what is JSON already: the tools, which would cost more to write anew than the rest of the
 * request, and arguments, in which the SDK would round a large integer.
 */
export class RequestBody {
  private readonly mark = randomUUID();
  private readonly values: RawJson[] = [];

  constructor(
    private readonly type: ProviderType,
    private readonly tools: ModelTool[],
  ) {}

  /** What to give the SDK in place of `value`. */
  standIn(value: RawJson): object {
    return { [this.mark]: this.values.push(value) - 1 };
  }

  complete(sdkBody: string): Buffer {
    let body: string = fromText(sdkBody);
    if (this.values.length > 0) {
      const standIns = new RegExp(`\\{"${this.mark}":(\\d+)\\}`, "g");
      body = body.replace(standIns, (_, index) => this.values[Number(index)] ?? "");
    }
    if (this.tools.length > 0) body = `${body.slice(0, -1)},"tools":[${this.tools.map((tool) => this.write(tool))}]}`;
    return Buffer.from(body, RAW_ENCODING);
  }

  /** A tool's name has no character that JSON escapes. */
  private write({ name, details }: ModelTool): string {
    const tool = `{"name":"${name}",${details}}`;
    return this.type === "anthropic" ? tool : `{"type":"function","function":${tool}}`;
  }
}
