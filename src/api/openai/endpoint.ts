import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Chat } from "../../chat/chat.ts";
import type { TurnEvent } from "../../chat/turn-request.ts";
import { Fault } from "../../domain/errors.ts";
import type { Logger } from "../../domain/logger.ts";
import { agentKeyOf } from "../../gateway/http-request.ts";
import type { Hub } from "../../hub/hub.ts";
import type { Identity } from "../../hub/keys.ts";
import { decode, encode } from "../../protocol/raw-json.ts";
import type { Api } from "../api.ts";
import { failureOf } from "../failure.ts";
import { type ApiContext, readJson } from "../route.ts";
import { TurnStream, untilDropped } from "../turn-response.ts";
import { CompletionChunks, completionOf } from "./completion.ts";
import { readCompletionRequest } from "./completion-request.ts";

const ERROR_CODES: Record<number, string> = { 401: "invalid_api_key", 429: "rate_limit_exceeded" };

/** `/v1`: the agent of a key, as a model in OpenAI's format. */
export class OpenAiEndpoint {
  constructor(
    private readonly hub: Hub,
    private readonly chat: Chat,
    private readonly logger: Logger,
  ) {}

  mount(api: Api): void {
    api.get(
      "/v1/models",
      this.guarded((identity) => Response.json({ object: "list", data: [this.modelOf(identity)] })),
    );
    api.get(
      "/v1/models/:name",
      this.guarded((identity, { req }) => {
        const model = this.modelOf(identity);
        if (req.param("name") !== model.id) throw new Fault(404, `This key's only model is "${model.id}".`);
        return Response.json(model);
      }),
    );
    api.post(
      "/v1/chat/completions",
      this.guarded((identity, context) => this.complete(identity, context)),
    );
    api.all(
      "/v1/*",
      this.guarded(() => {
        throw new Fault(404, "The hub serves GET /v1/models and POST /v1/chat/completions.");
      }),
    );
  }

  private guarded(
    handle: (identity: Identity, context: ApiContext) => Response | Promise<Response>,
  ): (context: ApiContext) => Promise<Response> {
    return async (context) => {
      try {
        return await handle(this.hub.keys.authenticate(agentKeyOf(context.env.incoming)), context);
      } catch (error) {
        const { status, body } = this.errorOf(error);
        return Response.json(body, { status });
      }
    };
  }

  private async complete(identity: Identity, context: ApiContext): Promise<Response> {
    const { history, isStreamed, includesUsage, ...options } = readCompletionRequest(decode(await readJson(context)));
    const { outgoing } = context.env;
    const { agentId, keyId } = identity;
    const model = this.modelOf(identity).id;
    const stream = isStreamed ? new TurnStream(outgoing) : undefined;
    const chunks = stream && new CompletionChunks(stream, model, includesUsage);
    const onEvent = (event: TurnEvent): void => {
      // OpenAI's clients repeat a request that fails, which would run its tools twice.
      if (event.type === "tool_start" && !outgoing.headersSent) outgoing.setHeader("x-should-retry", "false");
      chunks?.add(event);
    };
    try {
      const request = { ...options, agentId, keyId, controller: untilDropped(outgoing), onEvent };
      const result = await this.chat.complete(request, history);
      if (!chunks) return Response.json(completionOf(model, result));
      chunks.finish(result);
    } catch (error) {
      if (!stream?.isOpen) throw error;
      stream.sendData(encode(this.errorOf(error).body));
      stream.end();
    }
    return RESPONSE_ALREADY_SENT;
  }

  private modelOf({ agentId }: Identity): { id: string; object: string; created: number; owned_by: string } {
    const { settings, createTime } = this.hub.agents.get(agentId);
    return {
      id: settings.name,
      object: "model",
      created: Math.floor(Date.parse(createTime) / 1000),
      owned_by: "toolyard",
    };
  }

  private errorOf(error: unknown): { status: number; body: object } {
    const { code: status, msg: message } = failureOf(error, this.logger);
    const type = status >= 500 ? "server_error" : "invalid_request_error";
    return { status, body: { error: { message, type, param: null, code: ERROR_CODES[status] ?? null } } };
  }
}
