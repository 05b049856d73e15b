import type { ReactNode } from "react";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger";

interface BadgeProps {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = "neutral", title, children }: BadgeProps): ReactNode {
  return (
    <span className="badge" data-tone={tone} title={title}>
      {children}
    </span>
  );
}

export function Status({ tone = "neutral", title, children }: BadgeProps): ReactNode {
  return (
    <span className="status" data-tone={tone} title={title}>
      {children}
    </span>
  );
}

/** A tile with a name's first letter, in a colour that stays with that name. */
export function Monogram({ name }: { name: string }): ReactNode {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  return <span className="monogram" data-letter={letters[0]} style={{ "--hue": hue }} aria-hidden />;
}

declare module "react" {
  interface CSSProperties {
    "--hue"?: number;
  }
}
