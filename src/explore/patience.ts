// How long a call may take before the game counts as hung. A hang is suspected early, and believed late.

const SECONDS = { playing: 3, written: 10, confirming: 30, confirmingOfCpu: 15 };
const MOST_SLOWDOWN = 8;
const TRIAL_MS = 60;

/** How many times as long work takes now as it would on a machine with nothing else to do. */
function slowdown(): number {
  const [began, used] = [performance.now(), process.cpuUsage()];
  const workedMs = (): number => {
    const { user, system } = process.cpuUsage(used);
    return (user + system) / 1000;
  };
  while (workedMs() < TRIAL_MS && performance.now() - began < MOST_SLOWDOWN * TRIAL_MS);
  return Math.max(1, (performance.now() - began) / TRIAL_MS);
}

export class Patience {
  #playing = SECONDS.playing;

  get playing(): number {
    return this.#playing;
  }

  get shrinking(): number {
    return this.#playing / 2;
  }

  /** For the steps of a scenario. */
  get written(): number {
    return Math.max(SECONDS.written, 2 * this.#playing);
  }

  confirming(): number {
    return Math.round(Math.max(SECONDS.confirming, this.written, SECONDS.confirmingOfCpu * slowdown()));
  }

  /** A call that took so long turned out to be sound. Returns whether that is news. */
  allow(seconds: number): boolean {
    const isLonger = 2 * seconds > this.#playing;
    if (isLonger) this.#playing = Math.ceil(2 * seconds);
    return isLonger;
  }
}
