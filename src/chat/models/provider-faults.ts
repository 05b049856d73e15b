import { codeOf, Fault, messageOf } from "../../domain/errors.ts";
import { isRecord } from "../../domain/is-record.ts";
import { MAX_SERVER_MESSAGE_BYTES, MIB } from "../../domain/limits.ts";
import type { ProviderSettings } from "../../domain/provider.ts";
import type { Redactor } from "../../domain/redactor.ts";
import { diagnoseNetwork } from "../../upstream/diagnoses.ts";
import { startOf } from "../start-of.ts";
import { RefusedRequest } from "./model.ts";

const EXCERPT_LENGTH = 500;

/** Words one provider's failures for a person: the cause, the mend, and none of the secrets that `redactor` knows. */
export class ProviderFaults {
  constructor(
    private readonly settings: ProviderSettings,
    private readonly redactor: Redactor,
  ) {}

  unusable(error: unknown): Fault {
    return this.fault(422, `cannot be used. ${messageOf(error)}`);
  }

  tooLarge(): Fault {
    return this.fault(503, `sent an answer over the limit of ${MAX_SERVER_MESSAGE_BYTES / MIB} MiB.`);
  }

  refusal(status: number, body: string): Fault {
    const words = this.excerptOf(wordsOf(jsonOrText(body)));
    const text = (mend: string): string => `answered with HTTP ${status}. ${mend}${words && ` It said: ${words}`}`;
    if (status < 400) return this.fault(422, text("Redirects are not followed: put the final address in baseUrl."));
    if (status === 401 || status === 403) return this.fault(422, text("Check its apiKey."));
    if (status === 404 || status === 405)
      return this.fault(422, text("Check the model's name, and baseUrl, which usually ends in /v1."));
    if (status === 429) return this.fault(429, text("Its rate limit or quota is used up. Try again later."));
    if (status >= 500 || status === 408) return this.fault(503, text("Try again later."));
    const Kind = [400, 413, 422].includes(status) ? RefusedRequest : Fault;
    return this.fault(422, text("It did not take the request."), Kind);
  }

  /** For whatever a request threw. The SDK wraps errors, so their causes are searched too. */
  of(error: unknown, host: string): Fault {
    const causes = causesOf(error);
    const known = causes.find((cause) => cause instanceof Fault);
    if (known) return known;
    const coded = causes.findLast((cause) => cause instanceof Error && codeOf(cause));
    if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(codeOf(coded) ?? "")) {
      const seconds = this.settings.timeoutSeconds;
      return this.fault(503, `timed out: it was silent for ${seconds} s. Try again, or raise its timeoutSeconds.`);
    }
    if (coded) return this.fault(503, `gave no whole answer. ${diagnoseNetwork(coded, host)}`);
    return this.fault(503, `gave no whole answer: ${this.excerptOf(wordsOf(error))} Try again.`);
  }

  /** Secrets go first, so that the cut leaves no half of one. */
  private excerptOf(words: string): string {
    return startOf(this.redactor.clean(words), EXCERPT_LENGTH).replace(/\s+/g, " ").trim();
  }

  private fault(status: Fault["status"], predicate: string, Kind = Fault): Fault {
    return new Kind(status, `The provider "${this.settings.name}" ${this.redactor.clean(predicate)}`);
  }
}

function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause ? [error, ...causesOf(error.cause)] : [error];
}

/** A parser's error would quote the start of the body, which may be half of a secret. */
export function jsonOrText(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return body;
  }
}

/** The message in an error, in any of the shapes that providers give one. */
function wordsOf(error: unknown): string {
  if (typeof error === "string") return error;
  const inner = isRecord(error) ? (error.error ?? error.message) : undefined;
  return inner ? wordsOf(inner) : JSON.stringify(error ?? "");
}
