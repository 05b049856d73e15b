import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { AdminOnly } from "../app/session.tsx";
import { Button } from "./button.tsx";

export function AddButton({ label, onClick }: { label: string; onClick(): void }): ReactNode {
  return (
    <AdminOnly>
      <Button variant="primary" icon={Plus} onClick={onClick}>
        {label}
      </Button>
    </AdminOnly>
  );
}
