import "./app.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { useLocation } from "wouter";
import type { SessionView, SignInRequest } from "../../src/domain/token.ts";
import { useAction } from "../api/actions.ts";
import { SESSION_PATH } from "../api/query-client.ts";
import { isRefusal, request } from "../api/request.ts";
import { Dialog } from "../ui/dialog.tsx";
import { NotLoaded, Waiting } from "../ui/feedback.tsx";
import { SessionContext } from "./session.tsx";
import { Shell } from "./shell.tsx";
import { SignInForm, SignInPage } from "./sign-in.tsx";
import { useAppText } from "./text.ts";

export function App(): ReactNode {
  const text = useAppText();
  const [location, navigate] = useLocation();
  const session = useQuery({ queryKey: [SESSION_PATH], queryFn: readSession });
  const signIn = useAction((proof: SignInRequest) => request("POST", SESSION_PATH, proof));

  const linkCode = /^\/code=(.+)/.exec(location)?.[1];
  useEffect(() => {
    if (!linkCode) return;
    navigate("/", { replace: true });
    signIn.mutate({ code: linkCode });
  }, [linkCode, navigate, signIn.mutate]);

  // When a session ends, its page stays under the sign-in form and keeps what was typed.
  const [lastSession, setLastSession] = useState<SessionView>();
  if (session.data && session.data !== lastSession) setLastSession(session.data);

  if (session.data === undefined) return <NotLoaded query={session} />;
  if (linkCode || (signIn.isPending && signIn.variables.code)) return <Waiting />;
  if (!lastSession) return <SignInPage signIn={signIn} />;
  return (
    <SessionContext value={lastSession}>
      <Shell isSignedIn={session.data !== null} />
      {session.data === null && (
        <Dialog title={text.sessionEnded} onClose={() => window.location.reload()}>
          <SignInForm signIn={signIn} />
        </Dialog>
      )}
    </SessionContext>
  );
}

async function readSession(): Promise<SessionView | null> {
  try {
    return await request<SessionView>("GET", SESSION_PATH);
  } catch (error) {
    if (isRefusal(error, 401)) return null;
    throw error;
  }
}
