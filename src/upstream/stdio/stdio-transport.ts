import { MAX_SERVER_MESSAGE_BYTES } from "../../domain/limits.ts";
import { RAW_ENCODING, type RawJson } from "../../protocol/raw-json.ts";
import { ConnectionError, NotDelivered } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import { LineSplitter } from "../line-splitter.ts";
import type { Transport, TransportListener } from "../transport.ts";
import type { ServerProcess } from "./server-process.ts";

/** One message a line, over a process's pipes. The messages of one turn of the event loop go in one write. */
export class StdioTransport implements Transport {
  readonly hasRequestStreams = false;
  private unsent = "";
  private unsentIds: number[] = [];

  constructor(
    private readonly server: ServerProcess,
    private readonly listener: TransportListener,
  ) {
    const lines = new LineSplitter(MAX_SERVER_MESSAGE_BYTES, {
      line: (line) => listener.received(line as RawJson),
      oversized: (head, tail) => listener.oversized(head, tail),
    });
    server.stdout.on("data", (chunk: Buffer) => lines.push(chunk));
    server.stdout.on("end", () => {
      lines.flush();
      void server.stop();
    });
    void server.ended.then((error) => {
      listener.broken(error);
      this.returnUnsent(error);
      listener.closed(error);
    });
  }

  request(id: number, message: RawJson): void {
    this.unsentIds.push(id);
    this.enqueue(message);
  }

  async post(message: RawJson): Promise<void> {
    this.enqueue(message);
  }

  close(): Promise<void> {
    this.flush();
    return this.server.stop();
  }

  private enqueue(message: RawJson): void {
    if (this.unsent === "") setImmediate(() => this.flush());
    this.unsent += `${message}\n`;
  }

  private flush(): void {
    const { stdin } = this.server;
    if (this.unsent === "") return;
    if (stdin.writable) stdin.write(this.unsent, RAW_ENCODING);
    this.unsent = "";
    // A write that fails on the spot has delivered nothing. Those requests go back when the exit has told why.
    if (stdin.writable) this.unsentIds = [];
    else void this.server.stop().then(() => this.returnUnsent(new ConnectionError(diagnoses.disconnected())));
  }

  private returnUnsent({ message }: ConnectionError): void {
    for (const id of this.unsentIds.splice(0)) this.listener.failed(id, new NotDelivered(message));
  }
}
