// Draws the moves with which an actor that can be steered goes on from known ground.

import type { Action } from '../move.ts';
import { type Hold, holding, startingAt } from '../timed.ts';
import type { Standing } from './actors.ts';
import { type Position, shiftBetween } from './game-state.ts';
import { type Heading, TAP_FRAMES } from './steering.ts';
import { type Conditions, drawControl } from './stretch.ts';

const NUDGE_FRAMES = 2;
const WALK = { moves: 5, aslant: 0.5, straightOn: 0.65, tap: 0.6 };
/** Ground that has not been tried is first walked on. */
const JUMP = {
  walkAtFirst: 0.4,
  walkLater: 0.1,
  stepBack: 0.4,
  late: 0.15,
  long: 0.55,
  high: 0.8,
  again: 0.2,
};
const JUMP_FRAMES = { least: 30, high: 24, long: 40, longest: 64 };
const MOST_APPROACH_CELLS = 12;

export class Onward {
  constructor(
    private readonly standing: Standing,
    private readonly conditions: Conditions,
  ) {}

  /** `pushes` is how often this has been tried, this time included. */
  inHeading(heading: Heading, pushes: number): Action[] {
    const { random } = this.conditions;
    if (!this.standing.actor.steering.hasGravity) return this.#walk(heading);
    const jump = !random.chance(pushes > 1 ? JUMP.walkLater : JUMP.walkAtFirst) && this.#jump(heading);
    const frames = this.#cellFrames(heading);
    return jump || [1, 2, 3].map(() => this.#withTap(this.#hold(heading, frames), frames, 0.1));
  }

  toThing(thing: Position, pushes: number): Action[] {
    const { at, actor } = this.standing;
    const { steering, cell, tile } = actor;
    const gap = shiftBetween(at, thing);
    const axis = steering.headings[0]?.axis ?? 0;
    const heading = steering.hasGravity && steering.towards(axis, gap[axis] || 1);
    if (heading && (Math.abs(gap[1] ?? 0) > cell / 2 || Math.hypot(...gap) > 2 * cell)) {
      const frames = Math.round(Math.abs(gap[axis] ?? 0) / heading.speed);
      return (
        (frames <= JUMP_FRAMES.longest && this.#jump(heading, frames)) || this.inHeading(heading, pushes)
      );
    }

    const share = Math.min(1, (MOST_APPROACH_CELLS * cell) / Math.hypot(...gap));
    const to = at.map((value, index) => value + share * (gap[index] ?? 0));
    return [
      ...steering.walk(at, to, this.conditions.controls, tile),
      this.#withTap([], 4, 1),
      this.#withTap([], 4, 1),
    ];
  }

  /** Moves that show whether the actor has landed, and is alive. */
  landing(heading: Heading): Action[] {
    const waits = [12 + this.conditions.random.below(8), 1].map((frames) => holding([], frames));
    return [...waits, holding(this.#hold(heading, NUDGE_FRAMES), NUDGE_FRAMES)];
  }

  /** Going aslant, it slides along a wall until it comes to an opening. */
  #walk(first: Heading): Action[] {
    const { random } = this.conditions;
    const { steering, tile } = this.standing.actor;
    const side = random.pick(steering.headings.filter(({ axis }) => axis !== first.axis));
    const isAslant = !tile && random.chance(WALK.aslant);
    return Array.from({ length: WALK.moves }, (_, index) => {
      const frames = tile ? TAP_FRAMES : Math.round(random.pick([1, 1.5, 2]) * this.#cellFrames(first));
      const headings =
        index === 0 ? [first] : isAslant ? [first, side] : [random.chance(WALK.straightOn) ? first : side];
      return this.#withTap(
        headings.flatMap((heading) => this.#hold(heading, frames)),
        frames,
        WALK.tap,
      );
    });
  }

  /** `aimed` is how long the way is to what it should land on. */
  #jump(heading: Heading, aimed?: number): Action[] | undefined {
    const { random, weights } = this.conditions;
    const { steering } = this.standing.actor;
    // A jump is blamed for every fall, so its usual weight says little.
    const others = [...weights].filter(([{ name }, weight]) => weight > 0 && !steering.headingOf(name));
    const [jump] =
      random.weighted(others, ([{ name, likelihood }]) => likelihood * steering.liftOf(name) ** 3) ?? [];
    if (!jump) return undefined;

    const cellFrames = this.#cellFrames(heading);
    // Under a ledge, it must rise before it moves.
    const late = random.chance(JUMP.late) ? 6 + random.below(14) : 0;
    const runUp = late || aimed !== undefined ? 0 : random.below(cellFrames);
    const { long, longest } = JUMP_FRAMES;
    const guessed = random.chance(JUMP.long) ? long + random.below(longest - long) : 8 + random.below(long);
    // A thing's position may be its corner.
    const steered =
      aimed === undefined ? guessed : Math.max(1, aimed + random.pick([0, 0, -cellFrames, cellFrames]));
    const frames = runUp + Math.max(late + steered, JUMP_FRAMES.least);
    const held = random.chance(JUMP.high) ? JUMP_FRAMES.high : TAP_FRAMES;
    const holds = [
      ...this.#hold(heading, runUp + steered).map((hold) => startingAt(late, hold)),
      startingAt(runUp, jump.entry(held)),
    ];
    // A second jump in the air, or a dash.
    const again = random.chance(JUMP.again) && this.#drawOther();
    if (again) holds.push(startingAt(runUp + held + 2, again.entry(frames - runUp - held - 2)));

    // The spot itself may lie at the very edge.
    const back =
      aimed === undefined && random.chance(JUMP.stepBack) && steering.towards(heading.axis, -heading.way);
    const stepBack = back ? [holding(this.#hold(back, cellFrames - 1), cellFrames - 1)] : [];
    return [...stepBack, holding(holds, frames), ...this.landing(heading)];
  }

  /** One of the other controls may open the door that the actor is passing. */
  #withTap(holds: Hold[], frames: number, share: number): Action {
    const { random } = this.conditions;
    const { steering } = this.standing.actor;
    const other = random.chance(share) && this.#drawOther();
    if (
      !other ||
      (steering.hasGravity && steering.liftOf(other.name) > 0.4) ||
      !random.chance(Math.max(other.likelihood, 0.3))
    )
      return holding(holds, frames);
    const at = random.below(Math.max(1, frames - 2));
    return holding([...holds, startingAt(at, other.entry(Math.min(frames - at, TAP_FRAMES)))], frames);
  }

  #drawOther(): ReturnType<typeof drawControl> {
    return drawControl(this.conditions, ({ name }) => Number(!this.standing.actor.steering.headingOf(name)));
  }

  #cellFrames({ speed }: Heading): number {
    return Math.min(JUMP_FRAMES.long, Math.max(2, Math.round(this.standing.actor.cell / speed)));
  }

  #hold({ control }: Heading, frames: number): Hold[] {
    return [this.conditions.controls.get(control)?.entry(frames) ?? []].flat();
  }
}
