/** A fault between the hub and a server. The message gives the cause and the mend. */
export class ConnectionError extends Error {}

/** The request provably did not reach the server, so it is safe to send it again. */
export class NotDelivered extends ConnectionError {}

/** The server wants a person to sign in, so trying again is of no use until one has. */
export class NeedsAuth extends NotDelivered {}

/** The server stayed silent for too long. */
export class Timeout extends ConnectionError {}

/** The time ran out before the handshake had ended. */
export class NoGreeting extends Timeout {}

/** The server's process ended. */
export class Exited extends ConnectionError {}

/** The server turned a request away, and not with an error of the revision that it was written in. */
export class Rejected extends ConnectionError {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** The caller gave up, or an admin's change made the work pointless. */
export class Abandoned extends Error {}

/** An attempt to connect was given up, so nothing that was waiting for it has been sent. */
export class Superseded extends Abandoned {
  constructor() {
    super("The attempt to connect was given up.");
  }
}

export function needsAuth(error: unknown): boolean {
  return error instanceof NeedsAuth || (error instanceof Error && needsAuth(error.cause));
}
