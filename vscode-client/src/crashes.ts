const MOST_RESTARTS = 3;
const WINDOW_MILLISECONDS = 3 * 60_000;

/** Decides whether a crashed server is worth starting again. */
export class Crashes {
  private times: number[] = [];

  allowsRestart(now: number): boolean {
    this.times = [...this.times.filter((time) => now - time < WINDOW_MILLISECONDS), now];
    return this.times.length <= MOST_RESTARTS;
  }
}
