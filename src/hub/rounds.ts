import type { Call, Caller } from "../protocol/call.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { stringParam } from "../protocol/params.ts";
import { needsInput, type Question, readQuestion, refusalOf } from "../protocol/questions.ts";
import { encode, type Fields, type RawJson, writeObject } from "../protocol/raw-json.ts";
import { ConnectionError } from "../upstream/connection-error.ts";
import type { RequestStates } from "./request-states.ts";
import type { ServerTable } from "./server-table.ts";

const MAX_ROUNDS = 16;

/** Sees a call through the rounds in which a modern server asks for input. */
export class Rounds {
  constructor(private readonly states: RequestStates) {}

  /** For a caller that repeats its call: one round, with the server's state sealed on the way out. */
  async passOn(table: ServerTable, call: Call, caller: Caller): Promise<Fields> {
    const holder = `server ${table.source.serverId}`;
    if (call.params.has("requestState")) {
      const state = this.states.open(holder, call, caller.agentId, stringParam(call.params, "requestState"));
      call.params.set("requestState", state as RawJson);
    }
    const result = await table.source.send(call, caller);
    if (!needsInput(result)) return result;
    questionsIn(result, table, caller);
    const state = result.get("requestState");
    return state === undefined
      ? result
      : result.set("requestState", encode(this.states.seal(holder, call, caller.agentId, state)));
  }

  /** For any other: the hub puts each round's questions to the caller, and repeats the call itself. */
  async complete(table: ServerTable, call: Call, caller: Caller): Promise<Fields> {
    const { params } = call;
    params.delete("inputResponses");
    params.delete("requestState");
    for (let round = 1; round <= MAX_ROUNDS; round++) {
      const result = await table.source.send(call, caller);
      if (!needsInput(result)) return result;
      const answers = await Promise.all(
        questionsIn(result, table, caller).map(([key, question]) => answerTo(key, question, caller)),
      );
      replace(params, "inputResponses", answers.length > 0 ? writeObject(new Map(answers)) : undefined);
      replace(params, "requestState", result.get("requestState"));
    }
    throw new ConnectionError(`The server still asked for input after ${MAX_ROUNDS} rounds.`);
  }
}

/** Throws if the caller cannot take one of them, or if it asks for roots that are not to be forwarded. */
function questionsIn(result: Fields, { settings }: ServerTable, { capabilities }: Caller): [string, Question][] {
  const offered = settings.forwardRoots ? capabilities : { ...capabilities, roots: undefined };
  return [...fieldsOf(result.get("inputRequests"))].map(([key, raw]) => {
    const question = readQuestion(raw);
    const refusal = refusalOf(question, offered);
    if (refusal) throw refusal;
    return [key, question];
  });
}

async function answerTo(key: string, question: Question, caller: Caller): Promise<[string, RawJson]> {
  if (!caller.ask) throw new ConnectionError("The server asked for input, which this caller cannot give.");
  return [key, writeObject(await caller.ask(question))];
}

function replace(params: Fields, key: string, value: RawJson | undefined): void {
  if (value === undefined) params.delete(key);
  else params.set(key, value);
}
