import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";

interface Look {
  variant?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
}

interface ButtonProps extends Look, ComponentProps<"button"> {
  busy?: boolean;
}

/** A busy button ignores clicks but is not disabled, which would take the keyboard's focus from it. */
export function Button(props: ButtonProps): ReactNode {
  const { variant = "plain", icon: Icon, busy, className = "", onClick, children, ...rest } = props;
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-variant={variant}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, className = "", ...rest }: ButtonProps & { label: string }): ReactNode {
  return <Button variant="quiet" className={`icon-only ${className}`} aria-label={label} title={label} {...rest} />;
}

interface ButtonLinkProps extends Look {
  href: string;
  label?: string;
  children?: ReactNode;
}

export function ButtonLink({ variant = "plain", icon: Icon, href, label, children }: ButtonLinkProps): ReactNode {
  return (
    <Link href={href} className={children ? "button" : "button icon-only"} data-variant={variant} aria-label={label}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" />;
}
