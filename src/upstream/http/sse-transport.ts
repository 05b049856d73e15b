import { type RawJson, toText } from "../../protocol/raw-json.ts";
import { ConnectionError, NotDelivered } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import type { Transport, TransportListener } from "../transport.ts";
import { EVENT_STREAM, isMessage, readEvents } from "./event-stream.ts";
import { type HttpClient, hasType, isSuccess, readBody, rejection } from "./http-client.ts";
import { isLostSession } from "./lost-session.ts";

/** The HTTP+SSE transport of revision 2024-11-05: all answers come on one stream, which names where to post. */
export class SseTransport implements Transport {
  readonly hasRequestStreams = false;
  private readonly endpoint: Promise<URL>;

  constructor(
    private readonly http: HttpClient,
    private readonly listener: TransportListener,
  ) {
    this.endpoint = new Promise((resolve) => {
      void this.readStream(resolve)
        .then(
          () => new ConnectionError(diagnoses.streamEnded()),
          (error) => http.explain(error),
        )
        .then((error) => {
          listener.broken(error);
          listener.closed(error);
        });
    });
  }

  request(id: number, message: RawJson): void {
    this.post(message).catch((error) => {
      if (error instanceof NotDelivered) this.listener.broken(error);
      this.listener.failed(id, this.http.explain(error));
    });
  }

  async post(body: RawJson): Promise<void> {
    const headers = { "content-type": "application/json" };
    const response = await this.http.send({ method: "POST", url: await this.endpoint, headers, body });
    const text = await readBody(response);
    if (isLostSession(response.statusCode, text)) throw new NotDelivered(diagnoses.sessionLost());
    if (!isSuccess(response)) throw rejection(response.statusCode, text);
  }

  close(): Promise<void> {
    return this.http.close();
  }

  private async readStream(onEndpoint: (url: URL) => void): Promise<void> {
    const response = await this.http.send({ method: "GET", headers: { accept: EVENT_STREAM } });
    if (!isSuccess(response) || !hasType(response, EVENT_STREAM)) {
      throw rejection(response.statusCode, await readBody(response));
    }
    await readEvents(response, {
      event: (event) => {
        if (isMessage(event)) this.listener.received(event.data as RawJson);
        else if (event.event === "endpoint" && URL.canParse(event.data, this.http.url.href)) {
          onEndpoint(new URL(toText(event.data), this.http.url));
        }
      },
      oversized: (head, tail) => this.listener.oversized(head, tail),
    });
  }
}
