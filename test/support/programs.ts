import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { chmod, mkdir, mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const TOOLS = fileURLToPath(new URL("../../.tools", import.meta.url));

// Debian starts a package's service as it installs it, unless this policy script forbids that.
const APT_INSTALL = `
  dpkg-query --show --showformat '\${Status}' "$1" 2>/dev/null | grep -q 'ok installed' && exit
  policy=/usr/sbin/policy-rc.d
  if [ -e $policy ]; then mv $policy $policy.kept; trap "mv $policy.kept $policy" EXIT; else trap "rm $policy" EXIT; fi
  trap 'exit 1' HUP INT TERM
  printf '#!/bin/sh\\nexit 101\\n' > $policy && chmod +x $policy
  apt-get update && apt-get install --yes --no-install-recommends "$1"`;

export function onPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

/**
 * What `find` gives, such as `provideFromDebian("chromium", () => onPath("chromium"))`. If that is nothing, root on
 * Debian gets the package installed first, with no service started. Any number of processes may ask at once.
 */
export async function provideFromDebian(
  debianPackage: string,
  find: () => string | undefined,
): Promise<string | undefined> {
  if (process.getuid?.() !== 0 || !onPath("apt-get")) return find();
  // A program's file is there before its installation has ended, so even a find waits for the lock.
  const script = find() ? "true" : APT_INSTALL;
  const args = [join(tmpdir(), "toolyard-apt.lock"), "sh", "-c", script, "sh", debianPackage];
  await promisify(execFile)("flock", args, { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
  return find();
}

/**
 * The path of a program from a conda-forge package, such as `provideProgram("node", "nodejs=24")`.
 * The package is installed under `.tools/` on first use. Any number of processes may ask at once.
 */
export async function provideProgram(program: string, condaPackage: string): Promise<string> {
  const home = join(TOOLS, condaPackage.replace(/[^\w.]+/g, "-"));
  if (!existsSync(home)) await installAt(home, condaPackage);

  const path = join(home, "bin", program);
  if (!existsSync(path)) throw new Error(`The conda-forge package ${condaPackage} has no program ${program}.`);
  return path;
}

// An installation cannot be moved, so each caller makes its own and the first to finish links it into place.
// That needs no lock, and an interrupted attempt is never mistaken for a finished one.
async function installAt(home: string, condaPackage: string): Promise<void> {
  await mkdir(TOOLS, { recursive: true });
  const attempt = await mkdtemp(`${home}.`);
  const prefix = join(attempt, "env");
  const downloads = join(attempt, "downloads");
  try {
    // Root has to run PostgreSQL as another user.
    await chmod(attempt, 0o755);
    await micromambaCreate(condaPackage, prefix, downloads);
    await rm(downloads, { recursive: true, force: true });
    await symlink(prefix, home, "junction");
  } catch (error) {
    await rm(attempt, { recursive: true, force: true });
    if (!existsSync(home)) throw error;
  }
}

async function micromambaCreate(condaPackage: string, prefix: string, downloads: string): Promise<void> {
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
  try {
    await promisify(execFile)("micromamba", [...args, condaPackage], {
      env: { ...process.env, CONDA_PKGS_DIRS: downloads },
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    throw new Error(
      `The tests need ${condaPackage} from conda-forge, and micromamba is not on the PATH to install it. ` +
        "Install micromamba and run them again.",
    );
  }
}
