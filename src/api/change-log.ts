import { isRecord } from "../domain/is-record.ts";
import type { Logger } from "../domain/logger.ts";
import type { PageQuery } from "../domain/paging.ts";
import type { AdminChangePage } from "../domain/token.ts";
import type { AdminChangeRows } from "../store/admin-change-rows.ts";
import type { Handled, RouteDescription } from "./route.ts";

/** Who changed what. It keeps the names of a request's fields and no text of their values, so it can hold no secret. */
export class ChangeLog {
  constructor(
    private readonly rows: AdminChangeRows,
    private readonly logger: Logger,
  ) {}

  /** Never rejects: the change has been made, and its reply has to say so. */
  async record(
    { method, summary }: RouteDescription,
    { principal, context, query, body, data }: Handled,
  ): Promise<void> {
    const change = {
      tokenName: principal.name,
      method: method.toUpperCase(),
      path: context.req.path,
      summary,
      subject: isRecord(data) && typeof data.name === "string" ? data.name : null,
      fields: [...fieldsIn(query), ...fieldsIn(body)],
    };
    await this.rows
      .insert(change)
      .catch((error) => this.logger.error({ err: error, change }, "Could not store this admin change in its log."));
  }

  page(query: PageQuery): Promise<AdminChangePage> {
    return this.rows.page(query);
  }
}

function fieldsIn(input: unknown): string[] {
  if (!isRecord(input)) return [];
  return Object.entries(input).map(([name, value]) => (typeof value === "boolean" ? `${name}=${value}` : name));
}
