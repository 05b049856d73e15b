// Filled in by vite.config.ts.
declare const DEFAULT_PROVIDER_SETTINGS: import("../src/domain/provider.ts").ProviderSettings;
declare const DEFAULT_SERVER_SETTINGS: import("../src/domain/server.ts").ServerSettings;
