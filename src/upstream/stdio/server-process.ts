import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { mkdirSync, statSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import spawn from "cross-spawn";
import { codeOf } from "../../domain/errors.ts";
import { toText } from "../../protocol/raw-json.ts";
import { ConnectionError, Exited } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import { LineSplitter } from "../line-splitter.ts";
import type { ServerContext } from "../server-context.ts";
import type { ProcessTarget } from "../target.ts";
import { within } from "../within.ts";
import { childEnvironment } from "./child-environment.ts";
import type { ProcessTree } from "./reaper.ts";

const MAX_STDERR_LINE_BYTES = 8192;
const STDERR_LINES_IN_DIAGNOSIS = 5;
const STDIN_GRACE_MS = 1000;
/** A grandchild can hold the pipes open for ever, so the last output gets only this long to arrive. */
const LAST_OUTPUT_MS = 100;

/** A server's process and everything that it starts. */
export class ServerProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Says why the process is gone, once its output has been read. */
  readonly ended: Promise<ConnectionError>;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly tree: ProcessTree;
  private readonly stderrLines: LineSplitter;
  private readonly lastStderr: string[] = [];
  private stopping: Promise<void> | undefined;

  constructor(
    target: ProcessTarget,
    private readonly context: ServerContext,
  ) {
    const cwd = workingFolder(target.cwd, context.ownFolder);
    const env = childEnvironment(context.hubEnv, target.env);
    this.tree = context.reaper.newTree();
    this.child = spawn(target.command, target.args, {
      cwd,
      env: { ...env, ...this.tree.mark },
      detached: process.platform !== "win32",
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    this.ended = this.whenEnded(target.command, env.PATH ?? env.Path ?? "");
    if (this.child.pid !== undefined) this.tree.adopt(this.child.pid);

    this.stdout = this.child.stdout;
    // A broken pipe means that the process is going, and its exit tells why.
    this.stdin = this.child.stdin.on("error", () => {});
    this.stderrLines = new LineSplitter(MAX_STDERR_LINE_BYTES, {
      line: (line) => this.keepStderr(toText(line).trimEnd()),
      // The cut may have gone through a secret, whose first half the redactor would not know.
      oversized: (head) => this.keepStderr(`${toText(head).replace(/\S{0,256}$/, "")}…`),
    });
    this.child.stderr.on("data", (chunk: Buffer) => this.stderrLines.push(chunk));
  }

  /** Closes stdin, then sends SIGTERM, then SIGKILL, to the whole tree. */
  stop(): Promise<void> {
    this.stopping ??= (async () => {
      this.stdin.end();
      await within(STDIN_GRACE_MS, this.ended);
      await this.tree.end();
      await within(STDIN_GRACE_MS, this.ended);
      for (const pipe of [this.stdin, this.stdout, this.child.stderr]) pipe.destroy();
    })();
    return this.stopping;
  }

  private whenEnded(command: string, path: string): Promise<ConnectionError> {
    return new Promise((resolve) => {
      const pipesClosed = new Promise((closed) => this.child.once("close", closed));
      this.child.on("error", (error) => {
        const code = codeOf(error) ?? error.message;
        const isMissing = code === "ENOENT";
        resolve(
          new ConnectionError(
            isMissing ? diagnoses.commandNotFound(command, path) : diagnoses.commandNotRunnable(command, code),
          ),
        );
      });
      this.child.once("exit", async (code, signal) => {
        await within(LAST_OUTPUT_MS, pipesClosed);
        this.stderrLines.flush();
        const stderr = this.lastStderr.map((line) => this.context.log.clean(line).slice(0, 300)).join("\n");
        resolve(new Exited(diagnoses.exited(signal ? `on ${signal}` : `with code ${code}`, stderr)));
      });
    });
  }

  private keepStderr(line: string): void {
    if (line === "") return;
    this.context.log.add("stderr", line);
    if (this.lastStderr.push(line) > STDERR_LINES_IN_DIAGNOSIS) this.lastStderr.shift();
  }
}

function workingFolder(cwd: string | null, ownFolder: string): string {
  if (cwd === null) mkdirSync(ownFolder, { recursive: true, mode: 0o700 });
  // Without this check a missing folder would be reported as a missing command.
  else if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new ConnectionError(diagnoses.badFolder(cwd));
  return cwd ?? ownFolder;
}
