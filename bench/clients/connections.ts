import { STATUS_CODES } from "node:http";
import { type Dispatcher, Pool } from "undici";
import type { Scope } from "../harness/scope.ts";

export type Headers = Record<string, string>;

export interface HttpReply {
  headers: Record<string, string | string[] | undefined>;
  body: string;
  bytes: Buffer;
}

class ReplyCollector implements Dispatcher.DispatchHandler {
  private readonly resolve: (reply: HttpReply) => void;
  private readonly reject: (error: Error) => void;
  private readonly chunks: Buffer[] = [];
  private status = 0;
  private headers: HttpReply["headers"] = {};

  constructor(resolve: (reply: HttpReply) => void, reject: (error: Error) => void) {
    this.resolve = resolve;
    this.reject = reject;
  }

  // undici tells its current handler interface from the older one by this method.
  onRequestStart(): void {}

  onResponseStart(_: unknown, status: number, headers: HttpReply["headers"]): void {
    this.status = status;
    this.headers = headers;
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    this.chunks.push(chunk);
  }

  onResponseEnd(): void {
    const bytes = Buffer.concat(this.chunks);
    const body = bytes.toString();
    if (this.status < 300) this.resolve({ headers: this.headers, body, bytes });
    else this.reject(new Error(`HTTP ${this.status} ${this.isPage() ? STATUS_CODES[this.status] : body}`));
  }

  onResponseError(_: unknown, error: Error): void {
    this.reject(error);
  }

  private isPage(): boolean {
    return String(this.headers["content-type"]).startsWith("text/html");
  }
}

/** Keep-alive connections to one gateway. undici's `dispatch` costs half the CPU of `node:http`'s client. */
export class Connections {
  readonly origin: string;
  private readonly pool: Pool;

  constructor(scope: Scope, port: number) {
    this.origin = `http://127.0.0.1:${port}`;
    this.pool = new Pool(this.origin, { connections: 32, headersTimeout: 60_000, bodyTimeout: 60_000 });
    scope.defer(() => this.pool.destroy());
  }

  /** Fails on any status but a success. */
  send(method: string, path: string, headers: Headers, body?: string | Buffer): Promise<HttpReply> {
    return new Promise((resolve, reject) => {
      this.pool.dispatch({ method, path, headers, body }, new ReplyCollector(resolve, reject));
    });
  }
}
