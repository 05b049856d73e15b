import { Emitter } from "../domain/emitter.ts";

export interface Topic<Notice> {
  /** Reaches the listeners of every replica, this one included. The notice has to survive JSON. */
  publish(notice: Notice): void;
  on(listener: (notice: Notice) => void): () => void;
}

/** Carries notices to wherever a call, a stream or a session happens to be held. */
export interface Bus {
  topic<Notice>(name: string): Topic<Notice>;
}

/** The bus of a hub that runs alone. */
export class LocalBus implements Bus {
  private readonly emitters = new Map<string, Emitter<unknown>>();

  topic<Notice>(name: string): Topic<Notice> {
    const emitter = this.emitters.get(name) ?? new Emitter();
    this.emitters.set(name, emitter);
    return {
      publish: (notice) => emitter.emit(notice),
      on: (listener) => emitter.on((notice) => listener(notice as Notice)),
    };
  }
}
