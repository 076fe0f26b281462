// The ways that the actor has gone from cell to cell, so that it can be led through a maze that it has been in.

import { LRUCache } from 'lru-cache';
import { cellKeyOf, type Standing } from './actors.ts';
import type { Position } from './game-state.ts';

const MOST_CELLS = 10_000;
/** A longer step has likely gone round a corner. */
const LONGEST_STEP_CELLS = 5;

export interface Spot {
  at: Position;
  neighbours: Set<string>;
}

export interface Way {
  spot: Spot;
  /** In cells, where long steps count for more. */
  length: number;
  before?: Way;
}

export const distanceOf = (from: Position, to: Position): number =>
  Math.hypot(...from.map((value, axis) => value - (to[axis] ?? 0)));

const keyOf = (scene: string, standing: Standing): string => `${scene} ${cellKeyOf(standing)}`;

export class Paths {
  readonly #spots = new LRUCache<string, Spot>({ max: MOST_CELLS });

  note(scene: string, standing: Standing, from: Position): void {
    if (distanceOf(from, standing.at) > LONGEST_STEP_CELLS * standing.actor.cell) return;
    const ends = [from, standing.at].map((at) => ({ at, key: keyOf(scene, { ...standing, at }) }));
    for (const [index, { at, key }] of ends.entries()) {
      const spot = this.#spots.get(key) ?? { at, neighbours: new Set<string>() };
      this.#spots.set(key, spot);
      spot.neighbours.add(ends[1 - index]?.key as string);
    }
  }

  /** The shortest way to each spot that can be reached from here. */
  from(scene: string, standing: Standing): Map<Spot, Way> {
    const start = this.#spots.peek(keyOf(scene, standing));
    const queue: Way[] = start ? [{ spot: start, length: 0 }] : [];
    const ways = new Map(queue.map((way) => [way.spot, way]));
    for (const before of queue) {
      if (ways.get(before.spot) !== before) continue;
      for (const key of before.spot.neighbours) {
        const spot = this.#spots.peek(key);
        const length =
          spot && before.length + (distanceOf(before.spot.at, spot.at) / standing.actor.cell) ** 1.3;
        // A way that is hardly shorter is not worth going through all that lies behind it again.
        if (!spot || !length || length > 0.9 * (ways.get(spot)?.length ?? Number.POSITIVE_INFINITY)) continue;
        queue.push(ways.set(spot, { spot, length, before }).get(spot) as Way);
      }
    }
    return ways;
  }
}

/** Without the spot at which it begins. */
export function pointsOf(way: Way): Position[] {
  const points: Position[] = [];
  for (let stage = way; stage.before; stage = stage.before) points.push(stage.spot.at);
  return points.reverse();
}
