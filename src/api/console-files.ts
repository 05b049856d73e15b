import type { Api } from "./api.ts";

export function mountConsole(_api: Api): void {}
