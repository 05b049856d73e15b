import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { Fault } from "../domain/errors.ts";
import { MAX_REQUEST_BYTES, MIB } from "../domain/limits.ts";
import { fromBytes, withoutByteOrderMark } from "../protocol/raw-json.ts";

export function bearerToken({ headers }: IncomingMessage): string | undefined {
  return /^bearer +(\S.*)$/i.exec(headers.authorization ?? "")?.[1];
}

export function agentKeyOf(request: IncomingMessage): string {
  const key = bearerToken(request);
  if (key === undefined) throw new Fault(401, "An agent key is needed. Send it as Authorization: Bearer <key>.");
  return key;
}

/** The body's UTF-8 bytes, one to a character. Node discards the rest of one that is refused. */
export function readBody(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    const refuse = (): void =>
      reject(new Fault(413, `The request body is over the limit of ${MAX_REQUEST_BYTES / MIB} MiB. Send less.`));
    if (Number(request.headers["content-length"]) > MAX_REQUEST_BYTES) return refuse();
    request.on("data", (chunk: Buffer) => {
      length += chunk.length;
      if (length <= MAX_REQUEST_BYTES) chunks.push(chunk);
      else if (chunks.splice(0).length > 0) refuse();
    });
    request.on("error", () => reject(new Fault(400, "The request was cut off before its body ended.")));
    request.on("end", () => {
      const bytes = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
      if (!isUtf8(bytes)) return reject(new Fault(400, "The request body is not UTF-8. Save it in that encoding."));
      resolve(withoutByteOrderMark(fromBytes(bytes)));
    });
  });
}
