import { Notifier } from '../base/waiting.ts';
import type { Run } from './run.ts';

/** Closing a socket under a call crashes real mods, so an answer that is owed is awaited this long. */
const OWED_ANSWER_MS = 30_000;

/** Launches that GABS has let go of, until their sockets have closed. */
export class ClosingRuns {
  readonly #runs = new Set<Run>();
  readonly #changed = new Notifier();

  add(run: Run): void {
    this.#runs.add(run);
    void run.close(OWED_ANSWER_MS).then(() => {
      this.#runs.delete(run);
      this.#changed.notify();
    });
  }

  /** Resolves when every socket has closed, which `hurry` makes them do. */
  async closed(hurry: AbortSignal): Promise<void> {
    while (this.#runs.size > 0 && !hurry.aborted) await this.#changed.next(hurry).catch(() => {});
    await Promise.all([...this.#runs].map((run) => run.close(0)));
  }
}
