import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import { useHashLocation } from "wouter/use-hash-location";
import { createQueryClient } from "./api/query-client.ts";
import { App } from "./app/app.tsx";
import { PreferencesProvider } from "./app/preferences.tsx";
import { ToastProvider } from "./ui/toasts.tsx";

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={createQueryClient()}>
    <PreferencesProvider>
      <ToastProvider>
        <Router hook={useHashLocation}>
          <App />
        </Router>
      </ToastProvider>
    </PreferencesProvider>
  </QueryClientProvider>,
);
