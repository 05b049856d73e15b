// Given to `node --import`, it prints the name of each package of the AI SDK that the process loads.
import { writeSync } from "node:fs";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  if (/^(ai$|@ai-sdk\/)/.test(specifier)) writeSync(2, `imported ${specifier}\n`);
  return next(specifier, context);
}
