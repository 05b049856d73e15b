import type { Readable, Writable } from "node:stream";
import { within } from "../../domain/within.ts";
import { toText } from "../../protocol/raw-json.ts";
import { type ConnectionError, Exited } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import { LineSplitter } from "../line-splitter.ts";
import type { ServerContext } from "../server-context.ts";
import { withoutLastWord } from "../server-log.ts";
import type { ProcessTarget } from "../target.ts";
import { type Launched, launch } from "./launch.ts";

const MAX_STDERR_LINE_BYTES = 8192;
const STDERR_LINES_IN_DIAGNOSIS = 5;
const STDERR_LINE_LENGTH_IN_DIAGNOSIS = 300;
const STDIN_GRACE_MS = 1000;
/** A grandchild can hold the pipes open for ever, so the last output gets only this long to arrive. */
const LAST_OUTPUT_MS = 100;

/** A server's process and everything that it starts. */
export class ServerProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Says why the process is gone, once its output has been read. */
  readonly ended: Promise<ConnectionError>;
  private readonly tree: Launched;
  private readonly lastStderr: string[] = [];
  private readonly stderrLines = new LineSplitter(MAX_STDERR_LINE_BYTES, {
    line: (line) => this.keepStderr(toText(line).trimEnd()),
    oversized: (head) => this.keepStderr(withoutLastWord(toText(head))),
  });
  private stopping: Promise<void> | undefined;

  /** Throws a `ConnectionError` if it is plain at once that the process cannot start. */
  constructor(
    target: ProcessTarget,
    private readonly context: ServerContext,
  ) {
    this.tree = launch(target, context);
    const { stdin, stdout, stderr } = this.tree.child;
    // A broken pipe means that the process is going, and its exit tells why.
    for (const pipe of [stdin, stdout, stderr]) pipe.on("error", () => {});
    stderr.on("data", (chunk: Buffer) => this.stderrLines.push(chunk));
    this.stdin = stdin;
    this.stdout = stdout;
    this.ended = Promise.race([this.tree.failed, this.whenExited()]);
  }

  /** Closes stdin, then sends SIGTERM, then SIGKILL, to the whole tree. */
  stop(): Promise<void> {
    this.stopping ??= (async () => {
      this.stdin.end();
      await within(STDIN_GRACE_MS, this.ended);
      await this.tree.end();
      await within(STDIN_GRACE_MS, this.ended);
      for (const pipe of this.tree.child.stdio) pipe?.destroy();
      // A process that cannot be killed must not keep the hub from exiting.
      this.tree.child.unref();
    })();
    return this.stopping;
  }

  private async whenExited(): Promise<Exited> {
    const { child } = this.tree;
    const pipesClosed = new Promise((closed) => child.once("close", closed));
    await new Promise((exited) => child.once("exit", exited));
    await within(LAST_OUTPUT_MS, pipesClosed);
    this.stderrLines.flush();
    const how = child.signalCode ? `on ${child.signalCode}` : `with code ${child.exitCode}`;
    const lines = this.lastStderr.map((line) => this.context.log.clean(line, STDERR_LINE_LENGTH_IN_DIAGNOSIS));
    return new Exited(diagnoses.exited(how, lines.join("\n")));
  }

  private keepStderr(line: string): void {
    if (line === "") return;
    this.context.log.add("stderr", line);
    if (this.lastStderr.push(line) > STDERR_LINES_IN_DIAGNOSIS) this.lastStderr.shift();
  }
}
