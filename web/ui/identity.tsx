import type { ReactNode } from "react";
import { Link } from "wouter";
import { Monogram } from "./badge.tsx";

interface IdentityProps {
  name: string;
  href?: string;
  badges?: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}

/** What a row is about: a name, and a line that tells it from the others. */
export function Identity({ name, href, badges, detail, children }: IdentityProps): ReactNode {
  return (
    <div className="identity">
      <Monogram name={name} />
      <div>
        <div className="identity-name">
          {href ? <Link href={href}>{name}</Link> : <span>{name}</span>}
          {badges}
        </div>
        {detail && <div className="muted small truncate">{detail}</div>}
        {children}
      </div>
    </div>
  );
}
