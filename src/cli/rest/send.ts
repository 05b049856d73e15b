import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";

const CONNECT_MS = 10_000;

export interface Outgoing {
  method: string;
  headers: OutgoingHttpHeaders;
  body?: string | Buffer | Readable;
  /** Gives up after this much silence. Without it only connecting is timed, since a call may wait for a person. */
  patienceMs?: number;
  signal?: AbortSignal;
}

/** One HTTP request, up to the head of its reply. Redirects are not followed, so the token stays where it was sent. */
export function send(url: string, { body, patienceMs = 0, ...options }: Outgoing): Promise<IncomingMessage> {
  // An `import` of these would load `fetch` with them, which takes longer than all of `toolyard status`.
  const http = url.startsWith("https:")
    ? process.getBuiltinModule("node:https")
    : process.getBuiltinModule("node:http");
  return new Promise((resolve, reject) => {
    // Told to close, a hub that refuses an upload would cut it off before its refusal could be read.
    const agent = new http.Agent({ keepAlive: true });
    const request = http.request(url, { ...options, agent, timeout: CONNECT_MS }, resolve);
    request.on("close", () => agent.destroy());
    request.setTimeout(patienceMs, () => request.destroy(new Error("it does not answer")));
    request.on("error", reject);
    if (typeof body === "object" && "pipe" in body) body.on("error", (error) => request.destroy(error)).pipe(request);
    else request.end(body);
  });
}
