import { type ReactNode, useState } from "react";
import type { SignInRequest } from "../../src/domain/token.ts";
import type { Action } from "../api/actions.ts";
import { Button } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { Failure } from "../ui/feedback.tsx";
import { TextField } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import logo from "./logo.svg";
import { PreferenceControls } from "./preference-controls.tsx";
import { useAppText } from "./text.ts";

interface SignInProps {
  signIn: Action<SignInRequest>;
}

export function SignInPage({ signIn }: SignInProps): ReactNode {
  const text = useAppText();
  return (
    <main className="sign-in">
      <header>
        <img src={logo} alt="" width={48} height={48} />
        <h1>{text.signInTitle}</h1>
        <p className="muted">{text.signInLead}</p>
      </header>
      <div className="card padded stack">
        <SignInForm signIn={signIn} />
        <div className="field sign-in-link">
          <p className="field-hint">{text.openHint}</p>
          <CodeBlock text="toolyard open" />
        </div>
      </div>
      <PreferenceControls />
    </main>
  );
}

export function SignInForm({ signIn }: SignInProps): ReactNode {
  const text = useAppText();
  const [token, setToken] = useState("");
  return (
    <Form error={signIn.error} onSubmit={() => signIn.mutate({ token })}>
      <TextField
        label={text.token}
        hint={text.tokenHint}
        type="password"
        autoComplete="current-password"
        autoFocus
        required
        value={token}
        onChange={setToken}
      />
      <Failure error={signIn.error} />
      <Button type="submit" variant="primary" busy={signIn.isPending}>
        {text.signIn}
      </Button>
    </Form>
  );
}
