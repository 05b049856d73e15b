export const MIB = 1024 * 1024;

export const MAX_REQUEST_BYTES = 16 * MIB;
export const MAX_SERVER_MESSAGE_BYTES = 64 * MIB;
export const MAX_JSON_DEPTH = 256;
export const MAX_ITEMS_PER_LIST = 10_000;
export const MAX_CALLS_IN_FLIGHT = 1024;
export const MAX_CALL_MS = 60 * 60 * 1000;
