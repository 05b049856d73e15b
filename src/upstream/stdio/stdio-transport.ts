import { BusyMap } from "../../domain/busy-map.ts";
import { MAX_SERVER_MESSAGE_BYTES } from "../../domain/limits.ts";
import { RAW_ENCODING, type RawJson } from "../../protocol/raw-json.ts";
import { ConnectionError } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import { LineSplitter } from "../line-splitter.ts";
import type { Transport, TransportListener } from "../transport.ts";
import type { ServerProcess } from "./server-process.ts";

const BATCH_BYTES = 64 * 1024;

/** A request's id, or for any other message the function to call when it has left the queue. */
type Ticket = number | (() => void);

/**
 * One message a line, over a process's pipes. Messages that come together go in one write.
 * While the server is not reading they wait here, where a request can still be taken back.
 */
export class StdioTransport implements Transport {
  readonly hasRequestStreams = false;
  private readonly unsent = new BusyMap<Ticket, RawJson>();

  constructor(
    private readonly server: ServerProcess,
    listener: TransportListener,
  ) {
    const lines = new LineSplitter(MAX_SERVER_MESSAGE_BYTES, {
      line: (line) => listener.received(line as RawJson),
      oversized: (head, tail) => listener.oversized(head, tail),
    });
    const giveUp = (error: ConnectionError): void => {
      listener.broken(error);
      listener.closed(error);
      this.dropUnsent();
    };
    // A server that has closed either pipe is of no use. If it is on its way out, its exit tells why.
    const stop = (): void => void server.stop().then(() => giveUp(new ConnectionError(diagnoses.disconnected())));
    server.stdin.on("drain", () => this.flush()).on("error", stop);
    server.stdout.on("data", (chunk: Buffer) => lines.push(chunk));
    server.stdout.on("end", () => {
      lines.flush();
      stop();
    });
    void server.ended.then(giveUp);
  }

  request(id: number, message: RawJson): void {
    this.enqueue(id, message);
  }

  post(message: RawJson): Promise<void> {
    return new Promise((sent) => this.enqueue(sent, message));
  }

  withdraw(id: number): boolean {
    return this.unsent.delete(id);
  }

  close(): Promise<void> {
    this.flush();
    this.dropUnsent();
    return this.server.stop();
  }

  private enqueue(ticket: Ticket, message: RawJson): void {
    if (this.unsent.size === 0) setImmediate(() => this.flush());
    this.unsent.set(ticket, message);
  }

  private flush(): void {
    const { stdin } = this.server;
    while (this.unsent.size > 0 && stdin.writable && !stdin.writableNeedDrain) {
      const tickets: Ticket[] = [];
      let batch = "";
      for (const [ticket, message] of this.unsent.entries()) {
        tickets.push(ticket);
        batch += `${message}\n`;
        if (batch.length >= BATCH_BYTES) break;
      }
      stdin.write(batch, RAW_ENCODING);
      // A write that fails on the spot has delivered nothing.
      if (stdin.writable) for (const ticket of tickets) this.dequeue(ticket);
    }
  }

  private dropUnsent(): void {
    for (const ticket of this.unsent.keys()) this.dequeue(ticket);
  }

  private dequeue(ticket: Ticket): void {
    this.unsent.delete(ticket);
    if (typeof ticket === "function") ticket();
  }
}
