import { affectsConnection } from "../domain/server.ts";
import type { Approvals } from "../oversight/approvals.ts";
import { type CallRecord, Refusal } from "../oversight/call-record.ts";
import { isSameJson } from "../oversight/tool-diff.ts";
import { TRACE_KEYS } from "../oversight/tracing.ts";
import type { Call, Caller } from "../protocol/call.ts";
import { duplicateKeyIn } from "../protocol/duplicate-keys.ts";
import { EMPTY_OBJECT, type Fields } from "../protocol/raw-json.ts";
import { invalidParams } from "../protocol/rpc-error.ts";
import type { Agents } from "./agents.ts";
import type { Keys } from "./keys.ts";
import type { Offers } from "./offers.ts";
import type { Registry } from "./registry.ts";
import type { Entry } from "./server-table.ts";

/** Holds a tool call until a person approves it, and sees to it that what runs is what they were shown. */
export class ApprovalGate {
  constructor(
    private readonly approvals: Approvals,
    private readonly agents: Agents,
    private readonly keys: Keys,
    private readonly registry: Registry,
    private readonly offers: Offers,
  ) {
    for (const changes of [agents.changed, keys.revoked, registry.changed]) changes.on(() => approvals.recheck());
  }

  /** Throws a 403 unless the call is approved. It strips the call of all that the person does not see. */
  async pass(shown: Entry, { params, meta }: Call, caller: Caller, record: CallRecord): Promise<void> {
    const details = params.get("arguments") ?? EMPTY_OBJECT;
    const duplicate = duplicateKeyIn(details);
    if (duplicate) throw invalidParams(`The arguments cannot be put up for approval: ${duplicate}.`);
    keepOnly(params, ["name", "arguments"]);
    keepOnly(meta, TRACE_KEYS);

    const objection = (): string | undefined => this.objectionTo(shown, caller);
    const { serverId } = shown.table.source;
    const verdict = await this.approvals.ask(caller, { kind: "call", serverId, title: shown.name, details, objection });
    record.decidedBy = verdict.decidedBy;
    if (verdict.state !== "approved") throw denial(verdict.reason);
    const lateObjection = objection();
    if (lateObjection) throw denial(lateObjection);
  }

  close(): void {
    this.approvals.close();
  }

  private objectionTo(shown: Entry, { agentId, keyId }: Caller): string | undefined {
    if (keyId !== null && !this.keys.isValid(keyId)) return "The agent's key is no longer valid.";
    const entry = this.registry.table(shown.table.source.serverId)?.toolsByRawName.get(shown.rawName);
    if (!entry || !this.offers.grant(this.agents.rulesOf(agentId), entry)) return "The agent no longer has the tool.";
    const isSame =
      isSameJson(shown.definition, entry.definition) && !affectsConnection(shown.table.settings, entry.table.settings);
    return isSame ? undefined : "The tool or its server changed while it waited.";
  }
}

function denial(reason: string): Refusal {
  return new Refusal("denied", 403, `The call needs approval, and did not run. ${reason}`);
}

function keepOnly(fields: Fields | undefined, kept: string[]): void {
  for (const key of fields?.keys() ?? []) if (!kept.includes(key)) fields?.delete(key);
}
