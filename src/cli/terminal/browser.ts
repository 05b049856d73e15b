import open from "open";

/** Opens a web address if a person is there to see it. The caller prints it too, so a failure loses nothing. */
export async function tryBrowser(url: string): Promise<void> {
  const { platform, env, stderr } = process;
  const hasDesktop = platform !== "linux" || env.DISPLAY || env.WAYLAND_DISPLAY || env.WSL_DISTRO_NAME || env.BROWSER;
  if (!stderr.isTTY || !hasDesktop || !/^https?:\/\//.test(url)) return;
  const opener = await open(url).catch(() => undefined);
  opener?.on("error", () => {});
}
