export const DEFAULT_PORT = 18088;
export const DEFAULT_HUB_URL = `http://127.0.0.1:${DEFAULT_PORT}`;

/** What a proxy in front of the hub says while the hub is down. */
export const GATEWAY_STATUSES = [502, 503, 504];
