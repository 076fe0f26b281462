// Where the actor might go next: to another thing of the game's, or to ground on which it has seldom stood.

import type { Random } from '../random.ts';
import { cellKeyOf, type Standing } from './actors.ts';
import type { Position } from './game-state.ts';
import { distanceOf } from './paths.ts';
import type { Tracker } from './tracker.ts';
import { crowdsOf, familyOf } from './variables.ts';

const SHARE = { any: 0.7, thing: 0.45, outwards: 0.5, outwardsAtFirst: 0.6 };
const MOST_STRETCHES = 3;
const REACH_CELLS = 8;
const GROUND_SAMPLES = 6;

export class Targets {
  /** How often each thing has been made for. */
  readonly #tries = new Map<string, number>();
  #isFirst = true;
  #current: { at: Position; stretches: number } | undefined;

  constructor(
    private readonly random: Random,
    private readonly tracker: Tracker,
  ) {}

  /** For when the actor has been taken somewhere else. */
  beginAnew(): void {
    this.#isFirst = true;
    this.#current = undefined;
  }

  /** Nothing for a stretch that is played at random. */
  next(): Position | undefined {
    const { standing } = this.tracker;
    if (!standing) return undefined;
    const isFar = (at: Position): boolean =>
      at.some((value, axis) => Math.abs(value - (standing.at[axis] ?? 0)) > standing.actor.cell / 2);

    const current = this.#current;
    if (current && ++current.stretches < MOST_STRETCHES && isFar(current.at)) return current.at;
    const isFirst = this.#isFirst;
    this.#isFirst = false;
    const at =
      isFirst && this.random.chance(SHARE.outwardsAtFirst)
        ? this.#outwards(standing)
        : this.random.chance(SHARE.any)
          ? ((this.random.chance(SHARE.thing) ? this.#thing(standing, isFar) : undefined) ??
            this.#ground(standing))
          : undefined;
    this.#current = at && { at, stretches: 0 };
    return at;
  }

  #thing({ at: here, actor }: Standing, isFar: (at: Position) => boolean): Position | undefined {
    const things = [...this.tracker.state.positions].filter(([, at]) => isFar(at));
    const cellsTo = (at: Position): number => distanceOf(at, here) / actor.cell;
    // The one key is worth as much as all the walls.
    const kinds = crowdsOf(things.map(([one]) => one));
    const weightOf = ([one, there]: [string, Position]): number =>
      1 / (kinds.get(familyOf(one)) ?? 1) / (1 + (this.#tries.get(one) ?? 0)) ** 2 / (4 + cellsTo(there));
    const [name, at] = this.random.weighted(things, weightOf) ?? [];
    if (name) this.#tries.set(name, (this.#tries.get(name) ?? 0) + 1);
    return at;
  }

  /** Away from where the actor has mostly been. */
  #outwards({ name, at, actor }: Standing): Position | undefined {
    const places = [...(this.tracker.rarest?.places.values() ?? [])].filter(
      ({ landmark }) => landmark.actor?.name === name,
    );
    const behind = this.random.weighted(places, ({ visits }) => visits)?.landmark.actor?.at;
    const way = at.map((value, axis) => value - (behind?.[axis] ?? value));
    const length = Math.hypot(...way);
    return length > 0
      ? at.map((value, axis) => value + (3 * REACH_CELLS * actor.cell * (way[axis] ?? 0)) / length)
      : undefined;
  }

  #ground(standing: Standing): Position | undefined {
    const { random } = this;
    const { cell } = standing.actor;
    const rarest = this.tracker.rarest;
    if (random.chance(SHARE.outwards)) return this.#outwards(standing);
    const spots = Array.from({ length: GROUND_SAMPLES }, () =>
      standing.at.map((value) => value + cell * (random.below(2 * REACH_CELLS + 1) - REACH_CELLS)),
    );
    return random.weighted(
      spots,
      (at) => 1 / (1 + (rarest?.places.get(cellKeyOf({ ...standing, at }))?.visits ?? 0)) ** 2,
    );
  }
}
