import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, normalize, resolve, sep } from "node:path";
import type { Client } from "../../../clients/client.ts";
import { CLIENTS } from "../../../clients/clients.ts";
import type { Machine } from "../../../clients/machine.ts";
import { codeOf, Fault, messageOf } from "../../../domain/errors.ts";

/** A file on this machine, and what its place tells about it. */
export interface ConfigFile {
  path: string;
  client?: Client;
  project?: string;
}

export type FoundFile = ConfigFile & { client: Client };

/** The installed clients' own files, then those of the project in `folder`. */
export function findConfigFiles(machine: Machine, folder: string): FoundFile[] {
  const ofUser = userFiles(machine);
  // In the home folder, a project's file can be the user's.
  const ofProject = projectFiles(folder).filter(({ path }) => !ofUser.some((file) => file.path === path));
  return [...ofUser, ...ofProject].filter(({ path }) => existsSync(path));
}

/** Tells by its place whose file it is, and of which project. */
export function identify(machine: Machine, file: string): ConfigFile {
  const path = resolve(file);
  const known = [...userFiles(machine), ...projectFiles(dirname(dirname(path))), ...projectFiles(dirname(path))];
  const namesakes = known.filter((other) => basename(other.path) === basename(path));
  const isTellingName = !/^(mcp|settings|config)\./.test(basename(path));
  return (
    namesakes.find((other) => other.path === path) ?? { path, client: isTellingName ? namesakes[0]?.client : undefined }
  );
}

/** The file that gets the hub's entry. Of a client's files that have one name, it is the first that exists. */
export function mainFile(machine: Machine, client: Client): string {
  const files = client.userFiles(machine);
  const stem = (file: string): string => basename(file).replace(/\.jsonc?$/, "");
  return files.find((file) => stem(file) === stem(files[0]) && existsSync(file)) ?? files[0];
}

/** With its byte-order mark, if it has one. */
export function readConfigText(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new Fault(404, "There is no such file.");
    if (error instanceof TypeError) throw new Fault(400, "The file is not UTF-8. Save it in that encoding.");
    throw new Fault(400, `The file cannot be read: ${messageOf(error)}.`);
  }
}

/** A path as people write it, with `~` for the home folder. */
export function shortPath({ home }: Machine, path: string): string {
  return path.startsWith(normalize(home + sep)) ? join("~", path.slice(home.length)) : path;
}

function userFiles(machine: Machine): FoundFile[] {
  return CLIENTS.flatMap((client) => client.userFiles(machine).map((path) => ({ path: resolve(path), client })));
}

function projectFiles(project: string): FoundFile[] {
  return CLIENTS.flatMap((client) =>
    client.projectFiles.map((file) => ({ path: join(project, file), client, project })),
  );
}
