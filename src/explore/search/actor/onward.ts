// Draws the moves with which an actor goes on from known ground.

import type { Action } from '../../move.ts';
import { type Hold, holding, startingAt } from '../../timed.ts';
import { type Control, directionOf } from '../controls.ts';
import { type Position, shiftBetween } from '../state/game-state.ts';
import type { Standing } from './actors.ts';
import { type Leap, type Leaps, moveOf } from './leaps.ts';
import { type Heading, TAP_FRAMES } from './steering.ts';
import { type Conditions, drawControl } from './stretch.ts';
import { CHECK_FRAMES } from './trail.ts';

const WALK = { moves: 5, aslant: 0.5, straightOn: 0.65, tap: 0.6 };
/** Ground that has not been tried is first walked on. */
const JUMP = { walkAtFirst: 0.7, walkLater: 0.1, stepBack: 0.4, longestAim: 80 };
const MOST_APPROACH_CELLS = 9;
const MOST_TAPS = 4;
const CLIMB = { moves: 3, frames: 30 };

export interface Plan {
  actions: Action[];
  /** The one among them. */
  leap?: Leap;
}

export class Onward {
  constructor(
    private readonly standing: Standing,
    private readonly conditions: Conditions,
    private readonly leaps: Leaps,
  ) {}

  /** `tries` is how often this has been tried before. */
  inHeading(heading: Heading, tries: number): Plan {
    const { random } = this.conditions;
    if (!this.standing.actor.steering.hasGravity) return { actions: this.#walk(heading) };
    const jump = !random.chance(tries > 0 ? JUMP.walkLater : JUMP.walkAtFirst) && this.#jump(tries, heading);
    const frames = this.#cellFrames(heading);
    return (
      jump || { actions: [1, 2, 3, 4].map(() => this.#withTap(this.#hold(heading, frames), frames, 0.1)) }
    );
  }

  hopping(): Plan {
    return this.#jump(0) ?? { actions: [] };
  }

  /** Up or down a ladder, or through a door. */
  climbing({ name, entry }: Control): Plan {
    if (!directionOf(name)) return { actions: [holding([entry(2)], TAP_FRAMES)] };
    const holds = Array.from({ length: CLIMB.moves }, () => holding([entry(CLIMB.frames)], CLIMB.frames));
    return { actions: [...holds, ...this.landing()] };
  }

  toThing(thing: Position, tries: number): Plan {
    const { at, actor } = this.standing;
    const { steering, cell, tile } = actor;
    const gap = shiftBetween(at, thing);
    const axis = steering.headings[0]?.axis ?? 0;
    const heading = steering.hasGravity && steering.towards(axis, gap[axis] || 1);
    if (heading && (Math.abs(gap[1] ?? 0) > cell || Math.hypot(...gap) > 2 * cell)) {
      const frames = Math.round(Math.abs(gap[axis] ?? 0) / heading.speed);
      return (
        (frames <= JUMP.longestAim && this.#jump(tries, heading, frames)) || this.inHeading(heading, tries)
      );
    }

    const share = Math.min(1, (MOST_APPROACH_CELLS * cell) / Math.hypot(...gap));
    const to = at.map((value, index) => value + share * (gap[index] ?? 0));
    const others = [...this.conditions.weights]
      .filter(([control, weight]) => weight > 0.3 && this.#isTap(control))
      .sort(([, a], [, b]) => b - a);
    const taps = others.slice(0, MOST_TAPS).map(([{ entry }]) => holding([entry(2)], 4));
    return { actions: [...steering.walk(at, to, this.conditions.controls, tile), ...taps] };
  }

  /** Moves that show whether the actor has landed. */
  landing(): Action[] {
    return [8 + this.conditions.random.below(8), CHECK_FRAMES, 12, CHECK_FRAMES, CHECK_FRAMES].map((frames) =>
      holding([], frames),
    );
  }

  /** Going aslant, it slides along a wall until it comes to an opening. */
  #walk(first: Heading): Action[] {
    const { random } = this.conditions;
    const { steering, tile } = this.standing.actor;
    const side = random.pick(steering.headings.filter(({ axis }) => axis !== first.axis)) ?? first;
    const isAslant = !tile && side !== first && random.chance(WALK.aslant);
    return Array.from({ length: tile ? 3 : WALK.moves }, (_, index) => {
      const frames = tile
        ? steering.stepFrames
        : Math.round(random.pick([1, 1.5, 2]) * this.#cellFrames(first));
      const headings =
        index === 0 ? [first] : isAslant ? [first, side] : [random.chance(WALK.straightOn) ? first : side];
      const holds = headings.flatMap((heading) => this.#hold(heading, tile ? TAP_FRAMES : frames));
      return this.#withTap(holds, frames, WALK.tap);
    });
  }

  /** `aimed` is how long the way is to what it should land on. */
  #jump(tries: number, heading?: Heading, aimed?: number): Plan | undefined {
    const { random, weights, controls } = this.conditions;
    const {
      steering,
      responses: { starts },
    } = this.standing.actor;
    const cellFrames = heading ? this.#cellFrames(heading) : 2 * TAP_FRAMES;
    // A jump is blamed for every fall, so its usual weight says little.
    const others = [...weights].flatMap(([one, weight]) =>
      weight > 0 && !steering.headingOf(one.name) ? one : [],
    );
    const drawn = this.leaps.draw({
      random,
      jump: () =>
        random.pick(
          [...starts.rising.controls, ...(heading ? [] : starts.moving.controls)].filter((name) =>
            others.some((one) => one.name === name),
          ),
        ) ?? random.weighted(others, ({ name, likelihood }) => likelihood * steering.liftOf(name) ** 3)?.name,
      other: () => drawControl(this.conditions, (one) => Number(this.#isTap(one)))?.name,
      cellFrames,
      canSteer: heading !== undefined,
      tries,
    });
    if (!drawn) return undefined;

    // A thing's position may be its corner.
    const steered = Math.max(
      1,
      (aimed ?? 0) + random.pick([0, 0, 0, -cellFrames, cellFrames, 2 * cellFrames]),
    );
    const leap = aimed === undefined ? drawn : { ...drawn, runUp: 0, steered };
    // The spot itself may lie at the very edge.
    const back =
      heading &&
      aimed === undefined &&
      random.chance(JUMP.stepBack) &&
      steering.towards(heading.axis, -heading.way);
    const stepBack = back ? [holding(this.#hold(back, cellFrames - 1), cellFrames - 1)] : [];
    const move = moveOf(leap, heading && controls.get(heading.control), controls);
    return { actions: [...stepBack, ...steering.settling(), move, ...this.landing()], leap };
  }

  /** One of the other controls may open the door that the actor is passing. */
  #withTap(holds: Hold[], frames: number, share: number): Action {
    const { random } = this.conditions;
    const other = random.chance(share) && drawControl(this.conditions, (one) => Number(this.#isTap(one)));
    if (!other || !random.chance(10 * (this.conditions.weights.get(other) ?? 0)))
      return holding(holds, frames);
    const at = Math.max(1, frames - 2 - random.below(3));
    return holding([...holds, startingAt(at, other.entry(frames - at))], frames);
  }

  /** It moves the actor nowhere. */
  #isTap({ name }: Control): boolean {
    const { steering } = this.standing.actor;
    return (
      !steering.headingOf(name) && !directionOf(name) && !(steering.hasGravity && steering.liftOf(name) > 0.4)
    );
  }

  #cellFrames({ speed }: Heading): number {
    return Math.min(40, Math.max(2, Math.round(this.standing.actor.cell / speed)));
  }

  #hold({ control }: Heading, frames: number): Hold[] {
    return [this.conditions.controls.get(control)?.entry(frames) ?? []].flat();
  }
}
