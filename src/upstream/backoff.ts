const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 30_000;

/** Spaces out retries: the first at once, then with growing, jittered gaps. */
export class Backoff {
  private failures = 0;
  private timer: NodeJS.Timeout | undefined;

  schedule(retry: () => void): void {
    const ceiling = this.failures === 0 ? 0 : Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** this.failures);
    this.failures++;
    this.cancel();
    this.timer = setTimeout(retry, ceiling * (0.5 + Math.random() / 2));
  }

  cancel(): void {
    clearTimeout(this.timer);
  }

  reset(): void {
    this.failures = 0;
    this.cancel();
  }
}
