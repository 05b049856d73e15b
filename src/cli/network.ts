import { codeOf } from "../domain/errors.ts";

export const DEFAULT_PORT = 18088;
export const DEFAULT_HUB_URL = `http://127.0.0.1:${DEFAULT_PORT}`;

/** What a proxy in front of the hub says while the hub is down. */
export const GATEWAY_STATUSES = [502, 503, 504];

export const PRIVATE_CA_MEND = "For a private CA, set NODE_EXTRA_CA_CERTS to its file.";

export function isCertificateError(error: unknown): boolean {
  return /CERT|SIGNATURE/.test(codeOf(error) ?? "");
}

export function parseHttpUrl(text: string): URL | undefined {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}
