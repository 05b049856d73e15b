import { Scissors } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../ui/button.tsx";
import { NumberField, TextField } from "../../ui/fields.tsx";
import type { Draft } from "../../ui/form.tsx";
import { ListEditor, PairEditor } from "../../ui/row-editors.tsx";
import { OAuthFields } from "./oauth-fields.tsx";
import { type ServerDraft, wordsOf } from "./server-draft.ts";
import { useFormText } from "./text.ts";

export interface DraftProps {
  draft: Draft<ServerDraft>;
}

export function ProcessFields({ draft: { values, field, change } }: DraftProps): ReactNode {
  const text = useFormText();
  const [command, ...args] = wordsOf(values.command ?? "");
  return (
    <>
      <TextField label={text.command} hint={text.commandHint} className="mono" required {...field("command")} />
      {args.length > 0 && (
        <div>
          <Button icon={Scissors} onClick={() => change({ command, argsJson: [...args, ...values.argsJson] })}>
            {text.splitCommand}
          </Button>
        </div>
      )}
      <ListEditor label={text.args} rowLabel={text.arg} addLabel={text.addArg} {...field("argsJson")} />
      <PairEditor
        label={text.env}
        rowLabel={text.variable}
        addLabel={text.addVariable}
        hint={values.envJson.length > 0 ? text.maskHint : undefined}
        {...field("envJson")}
      />
      <TextField label={text.cwd} hint={text.cwdHint} optional className="mono" {...field("cwd")} />
    </>
  );
}

export function RemoteFields({ draft: { values, field }, serverId }: DraftProps & { serverId?: string }): ReactNode {
  const text = useFormText();
  return (
    <>
      <TextField label={text.url} placeholder="https://" className="mono" inputMode="url" required {...field("url")} />
      <PairEditor
        label={text.headers}
        rowLabel={text.header}
        addLabel={text.addHeader}
        hint={values.headersJson.length > 0 ? text.maskHint : undefined}
        {...field("headersJson")}
      />
      <OAuthFields serverId={serverId} {...field("oauth")} />
    </>
  );
}

export function TimeoutFields({ draft: { field } }: DraftProps): ReactNode {
  const text = useFormText();
  return (
    <>
      <NumberField label={text.connectTimeout} {...field("connectTimeoutSeconds")} />
      <NumberField label={text.readTimeout} {...field("readTimeoutSeconds")} />
    </>
  );
}
