import { Notifier } from '../../base/waiting.ts';

/** GoMud's round of 4 s and a margin. Used until two beacons have shown the real length. */
const ASSUMED_ROUND_MS = 4500;

/** The allowance of commands in each round. Without beacons it binds only once the server has objected. */
export class Rounds {
  /** How many beacons have come. */
  count = 0;

  readonly #began = new Notifier();
  #beaconsFlow = false;
  #beganAt = 0;
  #lengthMs = 0;
  #used = 0;
  #refusedAt: number | undefined;

  constructor(private readonly allowance: number) {}

  begin(): void {
    const now = performance.now();
    if (this.#beaconsFlow) this.#lengthMs = now - this.#beganAt;

    this.count++;
    this.#beaconsFlow = true;
    this.#beganAt = now;
    this.#used = 0;
    this.#refusedAt = undefined;
    this.#began.notify();
  }

  spend(): void {
    this.#used++;
  }

  /** The server dropped a command that was sent when `count` stood at `round`. */
  refuse(round: number): void {
    if (round === this.count) this.#refusedAt = performance.now();
  }

  /** Resolves when the round has room, or when its end is so overdue that beacons must have stopped. */
  async room(signal: AbortSignal): Promise<void> {
    while (this.#refusedAt !== undefined || (this.#beaconsFlow && this.#used >= this.allowance)) {
      const givesUpAt = this.#beaconsFlow
        ? this.#beganAt + 2 * Math.max(this.#lengthMs, ASSUMED_ROUND_MS)
        : (this.#refusedAt ?? 0) + Math.max(this.#lengthMs, ASSUMED_ROUND_MS);

      if (performance.now() < givesUpAt) {
        await this.#began.next(signal, givesUpAt - performance.now());
      } else {
        this.#beaconsFlow = false;
        this.#refusedAt = undefined;
      }
    }
  }
}
