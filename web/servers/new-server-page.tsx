import "./servers.css";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { Page } from "../ui/page.tsx";
import { ServerForm } from "./form/server-form.tsx";
import { useServerText } from "./text.ts";

export function NewServerPage(): ReactNode {
  const text = useServerText();
  const [, navigate] = useLocation();
  return (
    <Page title={text.add} parent={{ href: "/servers", title: text.title }}>
      <ServerForm onSaved={({ id }) => navigate(`/servers/${id}`, { replace: true })} />
    </Page>
  );
}
