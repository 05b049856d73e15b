import { sep, win32 } from "node:path";
import type { Draft } from "./draft.ts";

/** Replaces one kind of a client's variables, by a reference or by a value. Whatever no syntax replaces is text. */
export type VariableSyntax = (text: string, draft: Draft) => string;

/** `${NAME}` and `${NAME:-default}` */
export const bracedVariables: VariableSyntax = (text, draft) =>
  text.replace(/\$\{([A-Za-z_]\w*)(?::-([^{}]*))?\}/g, (_, name: string, fallback?: string) =>
    draft.reference(name, fallback),
  );

/** `${env:NAME}` */
export const envVariables: VariableSyntax = (text, draft) =>
  text.replace(/\$\{env:([^{}]+)\}/g, (_, name: string) => draft.reference(name.trim()));

/** `${userHome}`, `${workspaceFolder}` and their kin, as VS Code and Cursor have them. */
export const editorVariables: VariableSyntax = (text, draft) =>
  text
    .replace(/\$\{(pathSeparator|\/)\}/g, sep)
    .replaceAll("${userHome}", () => draft.folders.home)
    .replace(/\$\{(workspaceFolder|workspaceRoot)\}/g, (_, name: string) => draft.projectFor(name))
    .replaceAll("${workspaceFolderBasename}", () => win32.basename(draft.projectFor("workspaceFolderBasename")));

/** `${input:id}`, which VS Code asks its user for. */
export const inputVariables: VariableSyntax = (text, draft) =>
  text.replace(/\$\{input:([^{}]+)\}/g, (_, id: string) => {
    const name = id
      .toUpperCase()
      .replace(/\W+/g, "_")
      .replace(/^(?=\d)/, "_");
    draft.hold(
      `VS Code asks for the input "${id}". Set ${name} where the hub starts, or edit the server and write the value in place of \${${name}}; then enable it.`,
    );
    return draft.reference(name);
  });

/** Variables whose values the hub cannot get. They stay as written, in a server that is held back. */
export function unsupportedVariables(pattern: RegExp): VariableSyntax {
  return (text, draft) => {
    for (const [written] of text.matchAll(pattern)) {
      draft.hold(`The hub cannot fill in ${written}. Write the value or a \${VARIABLE} in its place, then enable it.`);
    }
    return text;
  };
}

export const fileVariables = unsupportedVariables(/\$?\{file:[^{}]+\}/g);

/** A launcher such as mcp-remote fills `${NAME}` in its arguments from its own environment, whatever the client does. */
export const ownVariables: VariableSyntax = (text, draft) =>
  text.replace(/\$\{([A-Za-z_]\w*)\}/g, (written, name: string) =>
    Object.hasOwn(draft.settings.env, name) ? draft.reference(name) : written,
  );
