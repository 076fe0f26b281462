// Finds the variables that say which room the actor is in, since a position means something only there.

import { LRUCache } from 'lru-cache';
import type { Changes, GameState } from './game-state.ts';
import { isRoom } from './names.ts';
import type { Variables } from './variables.ts';

const LEAST_WRAPS = 2;

export class Rooms {
  /** For each variable: how often it has changed with each kind of motion. */
  readonly #changes = new LRUCache<string, { wrapped: number; walked: number }>({
    max: 2000,
    memoMethod: () => ({ wrapped: 0, walked: 0 }),
  });
  readonly #names = new Set<string>();

  constructor(private readonly variables: Variables) {}

  /** The actor has `wrapped` if it walked out on one side of a room, and came in on the other. */
  learn({ variables }: Changes, { values }: GameState, motion?: 'wrapped' | 'walked'): void {
    for (const name of variables.keys()) {
      const counts = this.#changes.memo(name);
      if (motion) counts[motion]++;
      const { wrapped, walked } = counts;
      const isNamed = isRoom(name) && typeof values.get(name) !== 'boolean';
      const isProven = wrapped >= Math.max(LEAST_WRAPS, walked);
      // A rising water level has the name of a room, and is noise.
      if (isProven || (isNamed && !this.variables.isIgnored(name))) this.#names.add(name);
      else if (isNamed || walked > 2 * wrapped) this.#names.delete(name);
    }
  }

  get names(): string[] {
    return [...this.#names];
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  areaIn({ scene, values }: GameState): string {
    return [scene, ...this.names.map((name) => values.get(name))].join();
  }
}
