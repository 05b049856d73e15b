import { Fault } from "../../domain/errors.ts";
import { renameFields } from "../../domain/field-names.ts";
import { validated } from "../../domain/schema.ts";
import { DEFAULT_SERVER_SETTINGS, ServerChanges, type ServerSettings } from "../../domain/server.ts";
import { withChanges } from "../../domain/server-secrets.ts";

const NAMES_IN_FILES = new Map([
  ["argsJson", "args"],
  ["envJson", "env"],
  ["headersJson", "headers"],
]);

/** The request that creates a server as a file writes it. */
export function requestFor({ args, env, headers, ...plain }: Partial<ServerSettings>): ServerChanges {
  return { ...plain, argsJson: args, envJson: env, headersJson: headers };
}

/** What the hub would store for that request. A `Fault` names the field as the file does. */
export function settingsFor(written: Partial<ServerSettings>): ServerSettings {
  try {
    return withChanges(DEFAULT_SERVER_SETTINGS, validated(ServerChanges, requestFor(written)));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const message = renameFields(error.message, (field) => NAMES_IN_FILES.get(field));
    throw new Fault(error.status, message);
  }
}
