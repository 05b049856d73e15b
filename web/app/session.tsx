import { createContext, type ReactNode, use } from "react";
import type { SessionView } from "../../src/domain/token.ts";

export const SessionContext = createContext<SessionView | null>(null);

export function useSession(): SessionView {
  return use(SessionContext) as SessionView;
}

export function useIsAdmin(): boolean {
  return useSession().role === "admin";
}

export function useCanApprove(): boolean {
  return useSession().role !== "viewer";
}

export function AdminOnly({ children }: { children: ReactNode }): ReactNode {
  return useIsAdmin() && children;
}
