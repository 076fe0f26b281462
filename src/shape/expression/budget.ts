import { outweighs, weightOf } from '../../base/weight.ts';

/** An expression runs on the thread that serves every caller. */
const MAX_MS = 700;
const STEPS_PER_LOOK = 64;
/** What an expression may build, unless its input is itself half as large. */
const MAX_BUILT_BYTES = 16 * 1024 * 1024;

export class OverBudget extends Error {}

const cpuMs = (): number => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
};

/** Bounds the time that one evaluation takes, and the size of what it builds. */
export class Budget {
  #steps = 0;
  #start: { clock: number; cpu: number } | undefined;
  #maxBytes: number | undefined;

  constructor(private readonly input: unknown) {}

  step(count = 1): void {
    this.#steps += count;
    if (this.#steps < STEPS_PER_LOOK) return;
    this.#steps = 0;
    this.#start ??= { clock: performance.now(), cpu: cpuMs() };
    // The clock is cheap to read, but on a busy machine it also counts the time that others took.
    if (performance.now() - this.#start.clock > MAX_MS && cpuMs() - this.#start.cpu > MAX_MS)
      throw new OverBudget(`it takes more than ${MAX_MS} ms`);
  }

  /** Call this before building something of that size. */
  build(bytes: number): void {
    this.#refuseIf((limit) => bytes > limit);
    this.step(bytes / 8);
  }

  /** A value that holds one large part many times is cheap to make, and ruinous to write out. */
  writeOut(value: unknown): void {
    this.#refuseIf((limit) => outweighs(value, limit));
  }

  #refuseIf(exceeds: (limit: number) => boolean): void {
    if (!exceeds(MAX_BUILT_BYTES)) return;
    this.#maxBytes ??= 2 * weightOf(this.input);
    if (this.#maxBytes <= MAX_BUILT_BYTES || exceeds(this.#maxBytes))
      throw new OverBudget('it builds a value far larger than the one that it reads');
  }
}
