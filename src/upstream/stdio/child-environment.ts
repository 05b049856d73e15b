const INHERITED = [
  // Paths, the user and the locale
  /^(PATH|HOME|USER|LOGNAME|SHELL|TERM|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|TEMP|TMP|XDG_\w+)$/,
  // The display
  /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS)$/,
  // Proxies and certificate authorities
  /^((HTTPS?|ALL|NO)_PROXY|NODE_USE_ENV_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE)$/,
  // Docker, uv and npm, without their credentials
  /^DOCKER_(HOST|CONTEXT|CONFIG|CERT_PATH|TLS_VERIFY)$/,
  /^UV_(\w+_DIR|PYTHON|INDEX|INDEX_URL|DEFAULT_INDEX|EXTRA_INDEX_URL|NATIVE_TLS|OFFLINE|CONFIG_FILE)$/,
  /^NPM_CONFIG_(REGISTRY|CACHE|PREFIX|USERCONFIG|CAFILE|PROXY|HTTPS_PROXY|NOPROXY|OFFLINE|PREFER_OFFLINE)$/,
  // Windows
  /^(SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|APPDATA|LOCALAPPDATA|PROGRAMDATA|PROGRAMFILES.*)$/,
  /^(USERPROFILE|USERNAME|HOMEDRIVE|HOMEPATH|PROCESSOR_ARCHITECTURE)$/,
];

/** The little of the hub's environment that a server needs to start, and then the server's own. */
export function childEnvironment(hubEnv: NodeJS.ProcessEnv, own: Record<string, string>): NodeJS.ProcessEnv {
  const inherited = Object.entries(hubEnv).filter(([name]) => INHERITED.some((kind) => kind.test(name.toUpperCase())));
  return { ...Object.fromEntries(inherited), ...own };
}
