import type { Option } from "commander";
import { renameFields } from "../../domain/field-names.ts";
import { agentOptions, providerOptions, serverOptions } from "./setting-options.ts";

/** A message of the hub's, with what a person would type in place of its REST fields. */
export function inFlags(message: string, commandOptions: readonly Option[] = []): string {
  const options = [...commandOptions, ...serverOptions(), ...providerOptions(), ...agentOptions()];
  return renameFields(message.replace("belong in argsJson", "go after it, outside its quotes"), (field) =>
    field === "argsJson" ? "arguments" : options.find((option) => option.attributeName() === field)?.long,
  );
}
