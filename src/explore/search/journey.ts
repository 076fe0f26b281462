// Leads an actor that can walk in every direction along known paths, to ground where it has seldom been.

import type { Action } from '../move.ts';
import type { Random } from '../random.ts';
import { type Hold, holding } from '../timed.ts';
import { DOUBT, type Standing } from './actors.ts';
import type { Region } from './archive.ts';
import type { Control } from './controls.ts';
import { distanceOf, type Paths, pointsOf, type Spot } from './paths.ts';

/** Nothing is seen of the actor during a stretch, so it is kept short. */
const MOST_LEGS = { walking: 6, tiles: 20 };
const MOST_SETBACKS = 3;
const NEAR_CELLS = 20;
const TAP_FRAMES = 6;

/** For each axis that it walks along: the controls that take it backwards and forwards. */
export type Steering = Map<number, [Control, Control]>;

/** Nothing unless it walks both ways along two axes. */
export function steeringOf({ actor, at }: Standing, controls: Control[]): Steering | undefined {
  const steering: Steering = new Map();
  for (const axis of at.keys()) {
    const effectOf = ({ name }: Control): number => actor.effectOf(name, DOUBT)[axis] ?? 0;
    const ranked = controls
      .filter(({ likelihood }) => likelihood >= 0.1)
      .sort((a, b) => effectOf(a) - effectOf(b));
    const [back, forth] = [ranked[0], ranked.at(-1)];
    if (back && forth && effectOf(back) < -0.6 && effectOf(forth) > 0.6) steering.set(axis, [back, forth]);
  }
  return steering.size >= 2 ? steering : undefined;
}

export class Journey {
  #end: Spot | undefined;
  #shortest = Number.POSITIVE_INFINITY;
  #setbacks = 0;

  constructor(
    private readonly paths: Paths,
    private readonly region: Region,
  ) {}

  /** The next moves. There are none once it has arrived, or makes no headway. */
  next(scene: string, standing: Standing, steering: Steering, random: Random): Action[] {
    const { actor } = standing;
    const ways = this.paths.from(scene, standing);
    this.#end ??= random.weighted(
      [...ways.values()],
      ({ spot, length }) =>
        1 / (2 + this.region.visitsNear(spot.at, actor.cell)) ** 2 / (NEAR_CELLS + length),
    )?.spot;
    const way = this.#end && ways.get(this.#end);
    if (!way || distanceOf(standing.at, way.spot.at) < actor.cell) return [];
    if (way.length >= this.#shortest && ++this.#setbacks > MOST_SETBACKS) return [];
    this.#shortest = Math.min(this.#shortest, way.length);

    const { tile, speed } = actor;
    const points = [standing.at, ...pointsOf(way).slice(0, MOST_LEGS[tile ? 'tiles' : 'walking'])];
    return points.slice(1).flatMap((to, index) => {
      const holds = [...steering].flatMap(([axis, pair]): Hold[] => {
        const gap = (to[axis] ?? 0) - (points[index]?.[axis] ?? 0);
        const frames = tile
          ? Math.round(Math.abs(gap) / tile) && TAP_FRAMES
          : Math.round(Math.abs(gap) / speed);
        return frames > 0 ? [pair[gap > 0 ? 1 : 0].entry(frames)] : [];
      });
      return holds.length > 0 ? holding(holds, Math.max(...holds.map(({ frames = 1 }) => frames))) : [];
    });
  }
}
