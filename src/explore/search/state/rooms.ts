// Finds the variables that say which room the actor is in, since a position means something only there.

import { LRUCache } from 'lru-cache';
import type { Changes, GameState } from './game-state.ts';
import { isRoom } from './names.ts';

const LEAST_WRAPS = 2;

export class Rooms {
  /** For each variable: how often it has changed with each kind of motion. */
  readonly #changes = new LRUCache<string, { wrapped: number; walked: number; isNoise: boolean }>({
    max: 2000,
    memoMethod: () => ({ wrapped: 0, walked: 0, isNoise: false }),
  });
  readonly #names = new Set<string>();

  /** The actor has `wrapped` if it walked out on one side of a room, and came in on the other. */
  learn({ variables }: Changes, { values }: GameState, motion?: 'wrapped' | 'walked'): void {
    for (const name of variables.keys()) {
      const counts = this.#changes.memo(name);
      if (motion) counts[motion]++;
      const { wrapped, walked, isNoise } = counts;
      const isNamed = isRoom(name) && typeof values.get(name) !== 'boolean';
      if (!isNoise && (isNamed || wrapped >= Math.max(LEAST_WRAPS, walked))) this.#names.add(name);
      else if (walked > 2 * wrapped) this.#names.delete(name);
    }
  }

  /** For one that has turned out to be noise, such as a rising water level. */
  forget(name: string): void {
    this.#changes.memo(name).isNoise = true;
    this.#names.delete(name);
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  areaIn({ scene, values }: GameState): string {
    return [scene, ...[...this.#names].map((name) => values.get(name))].join();
  }
}
