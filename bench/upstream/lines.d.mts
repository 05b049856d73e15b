import type { Readable } from "node:stream";

export function readLines(stream: Readable, onLines: (lines: string[]) => void): void;
