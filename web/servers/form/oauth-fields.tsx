import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import type { OAuthSettings } from "../../../src/domain/server.ts";
import { useQuickAction } from "../../api/actions.ts";
import { request } from "../../api/request.ts";
import { Button } from "../../ui/button.tsx";
import { type Control, choicesOf } from "../../ui/controls.tsx";
import { SelectField, TextField } from "../../ui/fields.tsx";
import { Folded } from "../../ui/form.tsx";
import { useFormText } from "./text.ts";

interface OAuthFieldsProps extends Control<OAuthSettings | null> {
  /** Left out until the server is saved. */
  serverId: string | undefined;
}

export function OAuthFields({ serverId, value: oauth, onChange }: OAuthFieldsProps): ReactNode {
  const text = useFormText();
  const field = (name: keyof OAuthSettings): Control<string> & { name: string } => ({
    name: `oauth.${name}`,
    value: oauth?.[name] ?? "",
    onChange: (value) => onChange({ ...oauth, [name]: value }),
  });
  return (
    <Folded title="OAuth" open={oauth !== null}>
      <p className="field-hint">{text.oauthHint}</p>
      <div className="field-row">
        <TextField label={text.clientId} optional {...field("clientId")} />
        <TextField label={text.clientSecret} optional {...field("clientSecret")} />
      </div>
      <div className="field-row">
        <SelectField<string> label={text.grant} choices={choicesOf(text.grants)} {...field("grant")} />
        <TextField label={text.scope} optional {...field("scope")} />
      </div>
      <TextField label={text.clientMetadataUrl} optional {...field("clientMetadataUrl")} />
      {serverId && <SignOutButton serverId={serverId} />}
    </Folded>
  );
}

function SignOutButton({ serverId }: { serverId: string }): ReactNode {
  const text = useFormText();
  const signOut = useQuickAction(() => request("POST", `/mcp/servers/${serverId}/oauth/sign-out`), {
    done: text.signedOut,
  });
  return (
    <div>
      <Button icon={LogOut} busy={signOut.isPending} onClick={() => signOut.mutate()}>
        {text.signOut}
      </Button>
    </div>
  );
}
