import { Emitter } from "../domain/emitter.ts";

export interface Topic<Notice> {
  /** Reaches the listeners of every replica, this one included. The notice has to survive JSON. */
  publish(notice: Notice): void;
  on(listener: (notice: Notice) => void): () => void;
}

/** Takes notices to and from the other replicas. */
export interface Carrier {
  readonly restored: Emitter;
  flushed(): Promise<boolean>;
  send(topic: string, notice: unknown): void;
  receive(topic: string, deliver: (notice: unknown) => void): void;
}

/** Carries notices to wherever a call, a stream or a session happens to be held. */
export class Bus {
  private readonly emitters = new Map<string, Emitter<unknown>>();

  /** A hub that runs alone has no carrier. */
  constructor(private readonly carrier?: Carrier) {}

  topic<Notice>(name: string): Topic<Notice> {
    return {
      publish: (notice) => {
        this.emitters.get(name)?.emit(notice);
        this.carrier?.send(name, notice);
      },
      on: (listener) => this.emitterOf(name).on((notice) => listener(notice as Notice)),
    };
  }

  /** Resolves when what has been published is on its way to every replica, ahead of all that is published later. */
  async flushed(): Promise<void> {
    await this.carrier?.flushed();
  }

  /** Calls `listener` after each gap in which notices may have been missed. */
  afterGap(listener: () => void): void {
    this.carrier?.restored.on(listener);
  }

  private emitterOf(name: string): Emitter<unknown> {
    const known = this.emitters.get(name);
    if (known) return known;
    const emitter = new Emitter<unknown>();
    this.emitters.set(name, emitter);
    this.carrier?.receive(name, (notice) => emitter.emit(notice));
    return emitter;
  }
}
