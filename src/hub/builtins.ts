import * as z from "zod";
import { Fault } from "../domain/errors.ts";
import { validated } from "../domain/schema.ts";
import { DEFAULT_SERVER_SETTINGS, type ServerSettings } from "../domain/server.ts";
import { type Caller, errorResult, textResult } from "../protocol/call.ts";
import { byList, type Catalog } from "../protocol/catalog.ts";
import { stringParam } from "../protocol/params.ts";
import { decode, encode, type Fields, type RawJson, toText } from "../protocol/raw-json.ts";
import type { Source } from "./source.ts";

export interface BuiltinTool {
  name: string;
  definition: RawJson;
  call(args: unknown, caller: Caller): Promise<Fields>;
}

interface BuiltinDescription<Input> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  isReadOnly: boolean;
  /** Gives a JSON object. A `Fault` that it throws becomes an `isError` result. */
  run(input: Input, caller: Caller): RawJson | Promise<RawJson>;
}

export function builtinTool<Input>({
  name,
  description,
  input,
  isReadOnly,
  run,
}: BuiltinDescription<Input>): BuiltinTool {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { io: "input" });
  const annotations = isReadOnly ? { readOnlyHint: true, openWorldHint: false } : undefined;
  return {
    name,
    definition: encode({ name, description, inputSchema, annotations }),
    async call(args, caller) {
      try {
        const output = await run(validated(input, args), caller);
        return textResult(toText(output)).set("structuredContent", output);
      } catch (error) {
        if (error instanceof Fault) return errorResult(error.message);
        throw error;
      }
    },
  };
}

/** Presents tools that the hub runs itself as it would a server. */
export function builtins(tools: BuiltinTool[]): { source: Source; settings: ServerSettings; catalog: Catalog } {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  return {
    settings: { ...DEFAULT_SERVER_SETTINGS, name: "toolyard", prefixTools: false },
    catalog: {
      introduction: { era: "modern", capabilities: { tools: {} } },
      lists: byList((list) => (list === "tools" ? tools.map(({ definition }) => definition) : [])),
    },
    source: {
      serverId: null,
      kind: "builtin",
      isOnline: true,
      send: ({ params }, caller) =>
        (byName.get(stringParam(params, "name")) as BuiltinTool).call(decode(params.get("arguments")) ?? {}, caller),
    },
  };
}
