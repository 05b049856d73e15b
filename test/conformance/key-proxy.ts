import { request as send } from "node:http";
import { pipeline } from "node:stream";
import { type Endpoint, listen } from "./listen.ts";

/** Adds an agent's key to each request, which the suite cannot. Host and Origin pass unchanged, as it tests them. */
export function startKeyProxy(target: string, key: string): Promise<Endpoint> {
  return listen((request, response) => {
    const headers = { ...request.headers, authorization: `Bearer ${key}` };
    const forwarded = send(target, { method: request.method, headers }, (answer) => {
      response.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      // A broken stream is broken on the other side too, which is all the report it needs.
      pipeline(answer, response, () => {});
    });
    forwarded.on("error", () => response.destroy());
    response.on("close", () => forwarded.destroy());
    request.pipe(forwarded);
  });
}
