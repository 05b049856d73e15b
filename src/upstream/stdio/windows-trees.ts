import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { ProcessTrees, Root } from "./process-trees.ts";
import { SharedRuns } from "./shared-runs.ts";

/**
 * A Windows process keeps its parent's pid after the parent has ended, so a tree can be found without its root, which
 * `taskkill /t` cannot do. Pids are soon used again, so each link is checked against the times of creation.
 */
const WATCHDOG = `
while ($null -ne ($line = [Console]::In.ReadLine())) { $roots = $line }
if (-not $roots) { exit }
$all = @(Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object {
  @{ Id = $_.ProcessId; Parent = $_.ParentProcessId; Born = ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds() }
})
function Stop-Tree([long]$id, [long]$after, [long]$before) {
  $until = [long]::MaxValue
  foreach ($holder in $all.Where({ $_.Id -eq $id })) {
    if ($holder.Born -le $before) { Stop-Process -Id $id -Force } else { $until = $holder.Born }
  }
  foreach ($child in $all.Where({ $_.Parent -eq $id -and $_.Born -ge $after -and $_.Born -lt $until })) {
    Stop-Tree $child.Id $child.Born $child.Born
  }
}
foreach ($root in $roots.Split(' ')) { $parts = $root.Split(':'); Stop-Tree @parts }`;

/** Windows stamps a process with a clock that ticks about every 16 ms. */
const CLOCK_SLACK_MS = 50;

/** Windows has no signal that asks a process to end, so what outlasts the end of its stdin is killed. */
export class WindowsTrees implements ProcessTrees {
  private readonly doomed: Root[] = [];
  private readonly sweeps = new SharedRuns(async () => {
    const roots = this.describe(this.doomed.splice(0));
    const sweeper = this.startWatchdog();
    sweeper.stdin?.on("error", () => {}).end(`${roots}\n`);
    await once(sweeper, "close");
  });

  async end(root: Root): Promise<void> {
    this.doomed.push(root);
    await this.sweeps.next().catch(() => {});
  }

  /** Node's children die with it unless detached, and a detached PowerShell has no console. A shell's child has both. */
  startWatchdog(): ChildProcess {
    const script = Buffer.from(WATCHDOG, "utf16le").toString("base64");
    const program = String.raw`"%SystemRoot%\System32\WindowsPowerShell\v1.0\powershell.exe"`;
    return spawn(`${program} -NoProfile -NonInteractive -InputFormat None -EncodedCommand ${script}`, {
      shell: true,
      stdio: ["pipe", "ignore", "ignore"],
      windowsHide: true,
    });
  }

  describe(roots: Root[]): string {
    return roots
      .map((root) => `${root.pid}:${root.startedAfter - CLOCK_SLACK_MS}:${root.startedBefore + CLOCK_SLACK_MS}`)
      .join(" ");
  }
}
