import { homedir } from "node:os";
import { posix, win32 } from "node:path";

/** What decides where a client keeps its files. */
export class Machine {
  constructor(
    readonly platform: NodeJS.Platform = process.platform,
    readonly home: string = homedir(),
    readonly env: NodeJS.ProcessEnv = process.env,
  ) {}

  join(...parts: string[]): string {
    return (this.platform === "win32" ? win32 : posix).join(...parts);
  }

  inHome(path: string): string {
    return this.join(this.home, path);
  }

  /** A file in the folder that `variable` names, or else in `usualFolder` under the home folder. */
  inMovable(variable: string, usualFolder: string, path: string): string {
    return this.join(this.env[variable] || this.inHome(usualFolder), path);
  }

  inXdgConfig(path: string): string {
    return this.inMovable("XDG_CONFIG_HOME", ".config", path);
  }

  /** Where desktop applications keep their settings. */
  inAppData(path: string): string {
    if (this.platform === "win32") return this.inMovable("APPDATA", "AppData/Roaming", path);
    return this.platform === "darwin" ? this.inHome(`Library/Application Support/${path}`) : this.inXdgConfig(path);
  }
}
