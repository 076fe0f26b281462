import { sleep } from './waiting.ts';

const TURN_MS = 50;

/** Lets a long loop give way to other callers now and then. */
export class Turns {
  #endsAt = performance.now() + TURN_MS;

  get isOver(): boolean {
    return performance.now() > this.#endsAt;
  }

  /** For a loop that has just waited anyway. */
  begin(): void {
    this.#endsAt = performance.now() + TURN_MS;
  }

  async next(signal: AbortSignal): Promise<void> {
    await sleep(0, signal);
    this.begin();
  }
}
