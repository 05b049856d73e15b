import type { MeasuredProcess } from "../harness/process.ts";
import { readLines } from "../upstream/lines.mjs";
import type { Transport } from "./client.ts";
import { PendingReplies } from "./pending-replies.ts";

export function stdioTransport({ child }: MeasuredProcess): Transport {
  const pending = new PendingReplies();
  readLines(child.stdout, (lines) => {
    for (const line of lines) pending.receive(line);
  });
  child.on("exit", (code, signal) => pending.failAll(`the process exited with ${code ?? signal}`));
  child.stdin.on("error", (error) => pending.failAll(error.message));

  return {
    async send({ id, json }) {
      child.stdin.write(`${json}\n`);
      return pending.expect(id);
    },
  };
}
