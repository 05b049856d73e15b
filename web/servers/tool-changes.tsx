import { Check, GitCompare } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ToolChangePage, ToolDiff } from "../../src/domain/tool-change.ts";
import { useAction } from "../api/actions.ts";
import { usePages, usePendingTools } from "../api/queries.ts";
import { request } from "../api/request.ts";
import { AdminOnly } from "../app/session.tsx";
import { useFormat } from "../text/format.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Empty, Failure, Loaded, NotLoaded } from "../ui/feedback.tsx";
import { Section } from "../ui/page.tsx";
import { ShowOlder } from "../ui/show-older.tsx";
import type { ServerProps } from "./server-parts.tsx";
import { useChangeText } from "./text.ts";

const KIND_TONES: Record<ToolDiff["kind"], Tone> = { added: "success", changed: "warning", removed: "danger" };
const LINE_TONES: Record<string, Tone> = { "+": "success", "-": "danger", "@": "accent" };
/** More diffs than this start folded. */
const FEW_DIFFS = 5;

export function ToolChanges({ server }: ServerProps): ReactNode {
  return (
    <>
      <Held server={server} />
      <History server={server} />
    </>
  );
}

function Held({ server }: ServerProps): ReactNode {
  const text = useChangeText();
  const pending = usePendingTools(server.id);
  const accept = useAction((digest: string) => request("POST", `/mcp/servers/${server.id}/tools/accept`, { digest }), {
    done: text.accepted,
  });
  if (!pending.data) return pending.error && <NotLoaded query={pending} />;
  const { digest, tools } = pending.data;
  if (tools.length === 0) return null;
  const action = (
    <AdminOnly>
      <Button variant="primary" icon={Check} busy={accept.isPending} onClick={() => accept.mutate(digest)}>
        {text.accept(tools.length)}
      </Button>
    </AdminOnly>
  );
  return (
    <Section title={text.held} hint={text.heldHint} actions={action}>
      <Failure error={accept.error} />
      <Diffs diffs={tools} isFolded={tools.length > FEW_DIFFS} />
    </Section>
  );
}

function History({ server }: ServerProps): ReactNode {
  const text = useChangeText();
  const format = useFormat();
  const pages = usePages<ToolChangePage>(`/mcp/servers/${server.id}/tools/changes`, { limit: 10 });
  const changes = pages.data?.flatMap((page) => page.changes) ?? [];
  return (
    <Loaded query={pages}>
      {() => (
        <Section title={text.history}>
          {changes.length === 0 && <Empty icon={GitCompare} title={text.none} hint={text.noneHint} />}
          {changes.map(({ id, time, tools }) => (
            <div key={id} className="field">
              <h3 className="muted small">{format.time(time)}</h3>
              <Diffs diffs={tools} isFolded />
            </div>
          ))}
          <ShowOlder pages={pages} />
        </Section>
      )}
    </Loaded>
  );
}

function Diffs({ diffs, isFolded }: { diffs: ToolDiff[]; isFolded: boolean }): ReactNode {
  return (
    <div className="card list-card">
      {diffs.map((diff) => (
        <Diff key={diff.tool} diff={diff} isFolded={isFolded} />
      ))}
    </div>
  );
}

function Diff({ diff: { tool, kind, fields, diff }, isFolded }: { diff: ToolDiff; isFolded: boolean }): ReactNode {
  const text = useChangeText();
  const [isOpen, setOpen] = useState(!isFolded);
  return (
    <details className="tool-diff" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{tool}</code> <Badge tone={KIND_TONES[kind]}>{text.kinds[kind]}</Badge>{" "}
        {kind === "changed" && <span className="muted small">{fields.join(", ")}</span>}
      </summary>
      {isOpen && (
        <div className="diff">
          {diff.split("\n").map((line, place) => (
            <div key={place} data-tone={LINE_TONES[line.charAt(0)]}>
              {line}
            </div>
          ))}
        </div>
      )}
    </details>
  );
}
