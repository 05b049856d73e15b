import { LogIn } from "lucide-react";
import type { ReactNode } from "react";
import { useQuickAction } from "../api/actions.ts";
import { request } from "../api/request.ts";
import { AdminOnly } from "../app/session.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/feedback.tsx";
import type { ServerProps } from "./server-parts.tsx";
import { useServerText } from "./text.ts";

export function OAuthNotice({ server }: ServerProps): ReactNode {
  const text = useServerText();
  const start = useQuickAction(() => request<{ url: string }>("POST", `/mcp/servers/${server.id}/oauth/start`), {
    onSuccess: ({ url }) => window.open(url, "_blank", "noreferrer"),
  });
  const action = (
    <AdminOnly>
      <Button variant="primary" icon={LogIn} busy={start.isPending} onClick={() => start.mutate()}>
        {text.signIn}
      </Button>
    </AdminOnly>
  );
  return (
    <Notice tone="warning" title={text.needsSignIn} action={action}>
      {text.needsSignInHint}
      {/* For a browser that has blocked the new tab. */}
      {start.data && (
        <a className="link" href={start.data.url} target="_blank" rel="noreferrer">
          {text.openSignIn}
        </a>
      )}
    </Notice>
  );
}
