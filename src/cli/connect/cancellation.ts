import { EventEmitter } from "node:events";

/** undici takes this in place of an `AbortSignal`, which would cost more than the rest of a small call. */
export class Cancellation extends EventEmitter {
  aborted = false;

  abort(): void {
    this.aborted = true;
    this.emit("abort");
  }
}
