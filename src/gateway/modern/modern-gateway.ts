import type { Hub } from "../../hub/hub.ts";
import type { Request } from "../../protocol/messages.ts";
import type { HeaderParam } from "../../protocol/mirrored-headers.ts";
import { toModernOutcome } from "../../protocol/modern-forms.ts";
import { decodeString, encodeFields, type Fields } from "../../protocol/raw-json.ts";
import { ErrorCode, RpcError } from "../../protocol/rpc-error.ts";
import type { Exchange } from "../exchange.ts";
import { callOf, type Methods, type Outcome, SERVER_CAPABILITIES } from "../methods.ts";
import { logsTo, progressTo } from "../notices.ts";
import { checkHeaders, type Envelope, readEnvelope, SUPPORTED_REVISIONS } from "./envelope.ts";
import { listen } from "./listen.ts";
import { ModernCall, type Round } from "./modern-call.ts";
import { ParkedCalls } from "./parked-calls.ts";

const HTTP_STATUS: Record<number, number> = { [ErrorCode.methodNotFound]: 404, [ErrorCode.missingCapability]: 400 };

/** Serves clients of revision 2026-07-28, each of whose requests stands alone. */
export class ModernGateway {
  readonly parked: ParkedCalls;

  constructor(
    private readonly hub: Hub,
    private readonly methods: Methods,
  ) {
    this.parked = new ParkedCalls(hub.requestStates, hub.peers);
  }

  async post(exchange: Exchange, request: Request, meta: Fields): Promise<void> {
    let envelope: Envelope;
    try {
      envelope = readEnvelope(exchange, meta);
      checkHeaders(exchange, request, this.headerParamsOf(exchange, request));
    } catch (error) {
      exchange.reply.answer(request.id, this.methods.asRpcError(error), 400);
      return;
    }
    const respond = (outcome: Outcome): void => {
      const modern = toModernOutcome(request.method, outcome, envelope.capabilities);
      exchange.reply.answer(request.id, modern, modern instanceof RpcError ? HTTP_STATUS[modern.code] : 200);
    };
    try {
      if (request.method === "server/discover") respond(this.discover(exchange));
      else if (request.method === "subscriptions/listen") await listen(this.hub, exchange, request);
      else await this.run(request, meta, exchange, envelope, respond);
    } catch (error) {
      respond(this.methods.asRpcError(error));
    }
  }

  private async run(
    request: Request,
    meta: Fields,
    exchange: Exchange,
    envelope: Envelope,
    respond: Round["respond"],
  ): Promise<void> {
    const { method, params } = request;
    // The hub rewrites the params on their way, and a handle is tied to what the client sent.
    const asSent = { method, params: new Map(params) };
    const { identity, reply, ended } = exchange;
    const { progressToken, logLevel } = envelope;
    const round: Round = {
      onProgress: progressToken && progressTo(reply, progressToken),
      onLog: logLevel && logsTo(reply, () => logLevel),
      endings: [reply.gone, ended],
      respond,
      park: (call) => this.parked.park(call, asSent),
    };
    const place = this.parked.placeOf(asSent, identity.agentId);
    if (place?.isHere) return this.parked.resume(place.id, asSent, round);
    const call = new ModernCall(identity, envelope, round);
    call.finish(
      place
        ? await this.parked.resumeElsewhere(place, asSent, call)
        : await this.methods.run(callOf(request, meta), call, "modern", reply),
    );
  }

  private discover({ identity }: Exchange): Fields {
    return encodeFields({
      supportedVersions: SUPPORTED_REVISIONS,
      capabilities: SERVER_CAPABILITIES,
      instructions: this.hub.offers.instructions(this.hub.agents.rulesOf(identity.agentId)),
    });
  }

  private headerParamsOf({ identity }: Exchange, { method, params }: Request): readonly HeaderParam[] | undefined {
    if (method !== "tools/call") return undefined;
    const name = decodeString(params.get("name")) ?? "";
    return this.hub.offers.findTool(this.hub.agents.rulesOf(identity.agentId), name)?.entry.headerParams;
  }
}
