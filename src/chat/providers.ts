import { Fault, notFound } from "../domain/errors.ts";
import {
  changedProvider,
  DEFAULT_PROVIDER_SETTINGS,
  maskedProvider,
  type ProviderChanges,
  type ProviderView,
  secretsOfProvider,
} from "../domain/provider.ts";
import type { Redactor } from "../domain/redactor.ts";
import type { Agents } from "../hub/agents.ts";
import { checkName } from "../hub/check-name.ts";
import type { Writes } from "../hub/writes.ts";
import type { ProviderRecord, ProviderRows } from "../store/provider-rows.ts";

/** The model APIs that agents can be run against. */
export class Providers {
  private readonly byId = new Map<string, ProviderRecord>();

  constructor(
    private readonly rows: ProviderRows,
    private readonly agents: Agents,
    private readonly writes: Writes,
    /** Learns the providers' secrets, to keep them out of the call log. */
    private readonly redactor: Redactor,
  ) {
    writes.onOutdated(() => this.load());
    agents.saving.on(({ providerId }) => {
      if (providerId === null || this.byId.has(providerId)) return;
      throw new Fault(400, `providerId: there is no provider with the id "${providerId}". GET /providers lists them.`);
    });
  }

  get all(): ProviderRecord[] {
    return [...this.byId.values()];
  }

  async load(): Promise<void> {
    const records = await this.rows.all();
    this.byId.clear();
    for (const record of records) this.put(record);
  }

  get(id: string): ProviderRecord {
    const provider = this.byId.get(id);
    if (!provider) throw notFound("provider", id);
    return provider;
  }

  create(changes: ProviderChanges): Promise<ProviderRecord> {
    return this.writes.run(async () => {
      checkName("provider", changes.name ?? "", this.all);
      return this.put(await this.rows.insert(changedProvider(DEFAULT_PROVIDER_SETTINGS, changes)));
    });
  }

  update(id: string, changes: ProviderChanges): Promise<ProviderRecord> {
    return this.writes.run(async () => {
      const provider = this.get(id);
      const settings = changedProvider(provider.settings, changes);
      const others = this.all.filter((other) => other !== provider);
      checkName("provider", settings.name, others);
      return this.put(await this.rows.update({ ...provider, settings }));
    });
  }

  delete(id: string): Promise<void> {
    return this.writes.run(async () => {
      const users = this.agents.all.filter(({ settings }) => settings.providerId === id);
      if (users.length > 0) {
        const names = users.map(({ settings }) => `"${settings.name}"`).join(", ");
        throw new Fault(409, `The provider is in use by these agents: ${names}. Change their providerId first.`);
      }
      await this.rows.delete(this.get(id).id);
      this.byId.delete(id);
    });
  }

  private put(record: ProviderRecord): ProviderRecord {
    this.byId.set(record.id, record);
    for (const secret of secretsOfProvider(record.settings)) this.redactor.add(secret);
    return record;
  }
}

export function providerView({ id, settings, createTime, updateTime }: ProviderRecord): ProviderView {
  return { id, ...maskedProvider(settings), createTime, updateTime };
}
