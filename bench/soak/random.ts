import { createHash } from 'node:crypto';

/** Each fault has a stream of its own, so the seed fixes its choices however the faults interleave. */
export class Random {
  #draws = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return (
      createHash('sha256')
        .update(`${this.seed}/${this.#draws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }
}
