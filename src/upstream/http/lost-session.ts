import type { RawJson } from "../../protocol/raw-json.ts";

const ERROR_ABOUT_THE_REQUEST = /"code"\s*:\s*-32(700|601|602)\b/;
const ANSWER_TO_A_REQUEST = /"id"\s*:\s*"?\d/;
const NO_SUCH_SESSION =
  /(invalid|unknown|expired|missing|no|valid) session\b|\bsession( id)? (\S+ )?(not found|expired|terminated|invalid)|not initiali[sz]ed/i;

/**
 * Whether a response says that the server does not know the session, and so has not run the request. The status for
 * that is 404, but many servers use 400, and some also use both for their answer to a call that did run.
 */
export function isLostSession(status: number, body: RawJson): boolean {
  if (status !== 404 && status !== 400) return false;
  const isOtherAnswer = ERROR_ABOUT_THE_REQUEST.test(body) || ANSWER_TO_A_REQUEST.test(body);
  return !isOtherAnswer || (!body.includes('"result"') && NO_SUCH_SESSION.test(body));
}
