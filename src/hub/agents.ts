import { isDeepStrictEqual } from "node:util";
import { AccessRules } from "../domain/access-rules.ts";
import { type AgentChanges, type AgentSettings, type AgentView, DEFAULT_AGENT_SETTINGS } from "../domain/agent.ts";
import type { BindingRequest } from "../domain/binding.ts";
import { Emitter } from "../domain/emitter.ts";
import { notFound } from "../domain/errors.ts";
import type { AgentRecord, AgentRows } from "../store/agent-rows.ts";
import type { Bindings } from "./bindings.ts";
import { checkName } from "./check-name.ts";
import type { Writes } from "./writes.ts";

export interface Agent extends AgentRecord {
  /** What the agent may use now: nothing while it is disabled. */
  readonly rules: AccessRules;
}

const NO_ACCESS = new AccessRules([]);

export class Agents {
  /** An agent was made, changed or deleted. */
  readonly changed = new Emitter<string>();
  /** Settings are about to be saved. A listener refuses them by throwing a `Fault`. */
  readonly saving = new Emitter<AgentSettings>();
  private readonly byId = new Map<string, Agent>();

  constructor(
    records: AgentRecord[],
    private readonly rows: AgentRows,
    private readonly bindings: Bindings,
    private readonly writes: Writes,
  ) {
    for (const record of records) this.put(record);
    writes.onOutdated(() => this.reload());
  }

  get all(): Agent[] {
    return [...this.byId.values()];
  }

  find(id: string): Agent | undefined {
    return this.byId.get(id);
  }

  get(id: string): Agent {
    const agent = this.byId.get(id);
    if (!agent) throw notFound("agent", id);
    return agent;
  }

  /** A deleted agent has no access, like a disabled one. */
  rulesOf(id: string): AccessRules {
    return this.byId.get(id)?.rules ?? NO_ACCESS;
  }

  create(changes: AgentChanges, bindings: BindingRequest[] = []): Promise<Agent> {
    return this.writes.run(async () => {
      const settings = { ...DEFAULT_AGENT_SETTINGS, ...changes };
      checkName("agent", settings.name, this.all);
      this.saving.emit(settings);
      return this.put(await this.rows.insert(settings, this.bindings.resolve(bindings, [])));
    });
  }

  update(id: string, changes: AgentChanges): Promise<Agent> {
    return this.writes.run(async () => {
      const agent = this.get(id);
      const settings = { ...agent.settings, ...changes };
      checkName(
        "agent",
        settings.name,
        this.all.filter((other) => other !== agent),
      );
      this.saving.emit(settings);
      return this.put(await this.rows.update({ ...agent, settings }));
    });
  }

  bind(id: string, requests: BindingRequest[]): Promise<Agent> {
    return this.writes.run(async () => {
      const agent = this.get(id);
      return this.put(await this.rows.update({ ...agent, bindings: this.bindings.resolve(requests, agent.bindings) }));
    });
  }

  delete(id: string): Promise<void> {
    return this.writes.run(async () => {
      await this.rows.delete(this.get(id).id);
      this.forget(id);
    });
  }

  private async reload(): Promise<void> {
    const records = new Map((await this.rows.all()).map((record) => [record.id, record]));
    // After a restore, an id may belong to another agent than it did.
    for (const { id, createTime } of this.all) if (records.get(id)?.createTime !== createTime) this.forget(id);
    for (const record of records.values()) {
      const known = this.find(record.id);
      if (!known || !isDeepStrictEqual({ ...record, rules: known.rules }, known)) this.put(record);
    }
  }

  private forget(id: string): void {
    this.byId.delete(id);
    this.changed.emit(id);
  }

  private put(record: AgentRecord): Agent {
    const agent = {
      ...record,
      rules: record.settings.enabled ? new AccessRules(record.bindings, record.settings.toolMode) : NO_ACCESS,
    };
    this.byId.set(agent.id, agent);
    this.changed.emit(agent.id);
    return agent;
  }
}

export function agentView({ id, settings, createTime, updateTime }: Agent): AgentView {
  return { id, ...settings, createTime, updateTime };
}
