import { isRecord } from "../../domain/is-record.ts";
import type { Format } from "../client.ts";
import { hasAny, type Table, textAt } from "../document.ts";
import {
  bracedVariables,
  editorVariables,
  envVariables,
  fileVariables,
  inputVariables,
  type VariableSyntax,
} from "../variables.ts";

const ADDRESS_FIELDS = ["command", "url", "serverUrl", "httpUrl"];

const doubtfulVariables: VariableSyntax = (text, draft) => {
  if (/^(Bearer )?\$[A-Z][A-Z\d]*_\w+$/.test(text)) {
    draft.problems.add(
      "A value written as $NAME was kept as text, as most clients take it. For a variable, write ${NAME}.",
    );
  }
  return text;
};

/** `mcpServers`, with nothing that tells its client. A braced variable counts in any client's spelling. */
export const anyClient: Format = {
  id: null,
  name: "a config file",
  sections: () => [{ path: ["mcpServers"] }],
  variables: [fileVariables, envVariables, inputVariables, editorVariables, bracedVariables, doubtfulVariables],
};

/** The entries by name, if the document is one that was pasted without `mcpServers`, or even without a name. */
export function pastedEntries(document: Table): Table | undefined {
  if (isEntry(document)) return { [nameOf(document)]: document };
  const values = Object.values(document);
  return values.some(isEntry) && values.every(isRecord) ? document : undefined;
}

function isEntry(value: unknown): boolean {
  return hasAny(value, ADDRESS_FIELDS);
}

/** A nameless entry is called after its host, or after the package or program that it runs. */
function nameOf(entry: Table): string {
  if (typeof entry.name === "string") return entry.name;
  const address = textAt(entry, "url") || textAt(entry, "serverUrl") || textAt(entry, "httpUrl");
  if (URL.canParse(address)) return new URL(address).hostname;
  const [command = "", ...args] = [entry.command, entry.args].flat().filter((word) => typeof word === "string");
  // Any later argument could be a secret.
  const launched = args.find((arg) => !/^(-y|--yes)$/.test(arg));
  const isLauncher = /(^|[\\/])(npx|bunx|uvx|node|python3?)(\.\w+)?$/.test(command);
  const program = isLauncher && launched && !launched.startsWith("-") ? launched : command;
  return (program.split(/[\\/]/).at(-1) ?? "").replace(/[@=].*|\.\w+$/, "");
}
