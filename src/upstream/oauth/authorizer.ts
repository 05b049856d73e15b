/** A server's 401 or 403. */
export interface Refusal {
  status: number;
  /** Its `WWW-Authenticate` header, or `""`. */
  challenge: string;
  /** The `Authorization` header that was refused, if one was sent. */
  sent: string | undefined;
  /** Whether this request has been refused before. */
  isRepeated: boolean;
}

/** Supplies the tokens of one connection. Its two getters are read for every request, so they only look at memory. */
export interface Authorizer {
  readonly header: string | undefined;
  /** Whether the token has run out and can be replaced. */
  readonly isDue: boolean;
  /** Replaces a token that is due. It never throws: the server is the judge of the old one. */
  renew(): Promise<void>;
  /** Resolves if the request is worth sending again, and otherwise throws a `NotDelivered` that says why not. */
  recover(refusal: Refusal): Promise<void>;
}
