import type { RawJson } from "../protocol/raw-json.ts";
import type { ConnectionError } from "./connection-error.ts";

export type Headers = Record<string, string>;

/** Carries messages to one server and back. It knows requests only by their ids. */
export interface Transport {
  /** Whether each request travels by itself, with headers, and can be cut off by itself. */
  readonly hasRequestStreams: boolean;
  /** Sends a request. The answer or the failure goes to the listener. */
  request(id: number, message: RawJson, headers: Headers | undefined): void;
  /** Sends a notification or a response. */
  post(message: RawJson, headers: Headers | undefined): Promise<void>;
  /** Takes back a request of which nothing has been sent yet, and says whether it could. */
  withdraw?(id: number): boolean;
  /** Lets go of a request. If it has not been answered, its stream is cut. */
  release?(id: number, isAnswered: boolean): void;
  /** Opens the stream on which a legacy server speaks unasked, where that is a stream of its own. */
  listen?(headers: Headers): Promise<void>;
  /** Resolves when every process and socket is gone. Never rejects. */
  close(): Promise<void>;
}

export interface TransportListener {
  /** `requestId` is the request on whose stream the message came, if the transport can tell. */
  received(message: RawJson, requestId?: number): void;
  oversized(head: string, tail: string, requestId?: number): void;
  /** No answer will come to this request. It is ignored if one has come already. */
  failed(requestId: number, error: ConnectionError): void;
  /** A socket was cut. The server may be well, gone or restarted. */
  cut(): void;
  /** The transport takes no new requests. Those under way may still be answered. */
  broken(error: ConnectionError): void;
  /** Nothing more will come. */
  closed(error: ConnectionError): void;
}

export type OpenTransport = (listener: TransportListener) => Transport;
