import type { CallDetails, CallPage, CallQuery, CallTotals, CallTotalsQuery } from "../../domain/call-log.ts";
import { notFound } from "../../domain/errors.ts";
import type { Logger } from "../../domain/logger.ts";
import { CallPruning } from "../../store/call-pruning.ts";
import { CallRows } from "../../store/call-rows.ts";
import type { Database } from "../../store/database.ts";
import { findCall, findCalls } from "./find-calls.ts";
import { cutoffOf, prune, type Retention } from "./retention.ts";
import { sumCalls } from "./sum-calls.ts";
import { CallWriter } from "./writer.ts";

const PRUNE_MS = 30_000;

/** The stored calls. A query first stores what this hub still holds, so a call can be read as soon as it has ended. */
export class CallLog {
  readonly writer: CallWriter;
  private readonly rows: CallRows;
  private readonly timer = setInterval(() => this.prune(), PRUNE_MS).unref();
  private pruning: Promise<void> | undefined;
  private isClosed = false;

  private constructor(
    private readonly database: Database,
    private readonly retention: Retention,
    private readonly logger: Logger,
  ) {
    this.rows = new CallRows(database);
    this.writer = new CallWriter(this.rows, logger);
  }

  static open(database: Database, retention: Retention, logger: Logger): CallLog {
    const log = new CallLog(database, retention, logger);
    void log.prune();
    return log;
  }

  async page(query: CallQuery): Promise<CallPage> {
    await this.writer.save(false);
    const lostElsewhere = await this.rows.lossesOfOthers(this.writer.id, cutoffOf(this.retention));
    return { ...(await findCalls(this.rows, query)), lostCalls: lostElsewhere + this.writer.lostCalls };
  }

  async details(id: string): Promise<CallDetails> {
    await this.writer.save(false);
    const call = await findCall(this.rows, id);
    if (!call) throw notFound("call", id);
    return { ...call, payload: (await this.rows.payload(id)) ?? null };
  }

  async totals(query: CallTotalsQuery): Promise<CallTotals> {
    await this.writer.save(true);
    return sumCalls(this.rows, query);
  }

  /** Never rejects. */
  prune(): Promise<void> {
    this.pruning ??= prune(new CallPruning(this.database), this.retention, () => this.isClosed)
      .catch((error) => this.logger.warn({ err: error }, "Could not prune the call log."))
      .finally(() => {
        this.pruning = undefined;
      });
    return this.pruning;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    await Promise.all([this.writer.close(), this.pruning]);
  }
}
