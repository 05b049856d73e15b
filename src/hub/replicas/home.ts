import type { ServerSettings } from "../../domain/server.ts";
import type { Replica } from "../../store/postgres/replica.ts";
import type { Servers } from "../servers.ts";
import type { IncomingCalls } from "./incoming-calls.ts";
import type { OutgoingCalls } from "./outgoing-calls.ts";

const SERVICE = "server";

/** Whether each replica's own process or session could give other answers than the next one's. */
export function mayKeepState({ stateless, transport, isolation }: ServerSettings): boolean {
  return !stateless && (transport === "stdio" || isolation === "per-agent");
}

/** Has every call to a server that may keep state run on one replica, the home, so that there is only one state. */
export function routeThroughHome(
  replica: Replica,
  servers: Servers,
  outgoing: OutgoingCalls,
  incoming: IncomingCalls,
): void {
  const home = (): string | null => replica.membership.state.home;
  servers.forward = ({ serverId, settings }, call, caller) =>
    replica.isHome || !mayKeepState(settings)
      ? undefined
      : outgoing.send(home, { service: SERVICE, id: serverId }, call, caller);

  incoming.services.set(SERVICE, (serverId) => {
    const supervisor = replica.isHome ? servers.find(serverId)?.supervisor : undefined;
    return supervisor && ((call, caller) => supervisor.send(call, caller));
  });

  let wasHome = false;
  replica.membership.polled.on(() => {
    // What these processes remember is out of date from now on, and must not come back with the role.
    if (wasHome && !replica.isHome && !replica.membership.isLeaving) {
      for (const { settings, supervisor } of servers.all) if (mayKeepState(settings)) void supervisor.refresh(false);
    }
    wasHome = replica.isHome;
  });
}
