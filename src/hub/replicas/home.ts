import { Emitter } from "../../domain/emitter.ts";
import { Fault, messageOf } from "../../domain/errors.ts";
import type { ServerLogEntry, ServerSettings } from "../../domain/server.ts";
import { Signal } from "../../domain/signal.ts";
import type { Call, Caller } from "../../protocol/call.ts";
import { JsonReader } from "../../protocol/json-reader.ts";
import { encodeFields, type Fields, type RawJson } from "../../protocol/raw-json.ts";
import { RpcError } from "../../protocol/rpc-error.ts";
import type { Topic } from "../../store/bus.ts";
import type { Replica } from "../../store/postgres/replica.ts";
import type { Server } from "../server.ts";
import type { Following } from "../source.ts";
import { type Errand, type Feed, followHere, HomeService, logEntriesIn } from "./errands.ts";
import type { OutgoingCalls } from "./outgoing-calls.ts";

type Listener = (item: Fields) => void;

/** Whether each replica's own process or session could give other answers than the next one's. */
export function mayKeepState({ stateless, transport, isolation }: ServerSettings): boolean {
  return !stateless && (transport === "stdio" || isolation === "per-agent");
}

/** The way to the one replica that serves every server that may keep state, so that there is only one state. */
export class Home {
  /** Another replica than before is the home. */
  readonly moved = new Emitter();
  /** Gives the agent whose own connection on the home has other resources than it had. */
  readonly ownListChanges: Topic<string>;

  constructor(
    private readonly replica: Replica,
    private readonly outgoing: OutgoingCalls,
  ) {
    this.ownListChanges = replica.bus.topic("own resources");
    let known = this.id();
    replica.membership.polled.on(() => {
      if (known === this.id()) return;
      known = this.id();
      this.moved.emit();
    });
  }

  runsElsewhere(settings: ServerSettings): boolean {
    return !this.replica.isHome && mayKeepState(settings);
  }

  send(serverId: string, call: Call, caller: Caller): Promise<Fields> {
    return this.outgoing.send(this.id, { service: HomeService.call, id: serverId }, call, caller);
  }

  /** The definitions of the resources that the server has for an agent. */
  async resources(serverId: string, agentId: string, mustReread: boolean): Promise<RawJson[]> {
    const answer = await this.ask(serverId, { kind: "resources", agentId, mustReread });
    const reader = new JsonReader(answer.get("resources") as RawJson);
    return reader.items(() => reader.value());
  }

  async recentLog(serverId: string): Promise<ServerLogEntry[]> {
    return this.ask(serverId, { kind: "recent log" }).then(logEntriesIn, (error) => {
      throw new Fault(503, `The server's log is on another replica. ${messageOf(error)}`);
    });
  }

  followLog(server: Server, listener: (entries: ServerLogEntry[]) => void): Following {
    return this.follow(server, { kind: "log lines" }, (item) => listener(logEntriesIn(item)));
  }

  /** Follows a feed wherever the server runs, now and later. */
  follow(server: Server, feed: Feed, listener: Listener): Following {
    const placeNow = (): string | null => (this.runsElsewhere(server.settings) ? this.id() : this.replica.id);
    let place: string | null | undefined;
    const start = (): Following => {
      place = placeNow();
      if (place === this.replica.id) return followHere(server.supervisor, feed, listener);
      return this.followThere(server.serverId, feed, listener, () => {
        place = undefined;
      });
    };
    let current = start();
    const stopMoving = this.replica.membership.polled.on(() => {
      if (place === placeNow()) return;
      current.end();
      current = start();
      current.agreed.catch(() => {});
    });
    const end = (): void => {
      stopMoving();
      current.end();
    };
    return { agreed: current.agreed, end };
  }

  private readonly id = (): string | null => this.replica.membership.state.home;

  /** A feed is a call that never ends. Its items come as progress, and the server's consent as a log message. */
  private followThere(serverId: string, feed: Feed, onProgress: Listener, onBroken: () => void): Following {
    const cancelled = new Signal();
    const agreed = new Promise<void>((resolve, reject) => {
      this.ask(serverId, feed, { cancelled, onProgress, onLog: () => resolve() }).catch((error) => {
        if (error instanceof RpcError) return reject(error);
        // A home that is away is no refusal.
        resolve();
        if (!cancelled.fired) onBroken();
      });
    });
    return { agreed, end: () => cancelled.fire() };
  }

  private ask(serverId: string, errand: Errand, listening: Partial<Caller> = {}): Promise<Fields> {
    const never = new Signal();
    const caller: Caller = { agentId: "", keyId: null, via: "rest", capabilities: {}, cancelled: never, gone: never };
    const call = { method: errand.kind, params: encodeFields({ errand }) };
    return this.outgoing.send(this.id, { service: HomeService.errand, id: serverId }, call, {
      ...caller,
      ...listening,
    });
  }
}
