import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export const SEEDS = 2 ** 31;

/** Choices that follow from a seed. Each `stream` of one seed is independent of the others. */
export class Random {
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number, stream: number) {
    this.#generator = xoroshiro128plus(seed);
    for (let jumps = 0; jumps <= stream; jumps++) this.#generator.jump();
  }

  below(limit: number): number {
    return Math.floor(uniformFloat64(this.#generator) * limit);
  }

  chance(share: number): boolean {
    return uniformFloat64(this.#generator) < share;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T {
    const weights = items.map(weightOf);
    let left = uniformFloat64(this.#generator) * weights.reduce((sum, weight) => sum + weight, 0);
    for (const [index, weight] of weights.entries()) {
      left -= weight;
      if (left < 0) return items[index] as T;
    }
    return this.pick(items);
  }
}
