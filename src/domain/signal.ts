/** Says once that something has happened. An `AbortSignal` would cost more than the rest of a small call. */
export class Signal {
  private listeners: (() => void)[] | undefined;
  private hasFired = false;

  get fired(): boolean {
    return this.hasFired;
  }

  /** Calls `listener` when the signal fires, or now if it has. */
  on(listener: () => void): void {
    if (this.hasFired) listener();
    else if (this.listeners) this.listeners.push(listener);
    else this.listeners = [listener];
  }

  fire(): void {
    if (this.hasFired) return;
    this.hasFired = true;
    for (const listener of this.listeners ?? []) listener();
    this.listeners = undefined;
  }
}
