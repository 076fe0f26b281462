// Draws a stretch of play: moves that hold and overlap controls, at random or towards a spot.

import type { Action } from '../move.ts';
import type { Random } from '../random.ts';
import { type Hold, holding } from '../timed.ts';
import { DOUBT, type Standing } from './actors.ts';
import type { Control } from './controls.ts';
import type { Position } from './game-state.ts';

const LENGTHS = [6, 10, 16, 24, 24, 32, 32, 48, 48, 90];
const TAP_FRAMES = 6;
const SHARE = { wait: 0.08, sameAgain: 0.6, second: 0.55, third: 0.15, aslant: 0.5 };
/** An effect below this is none. */
const LEAST_EFFECT = 0.4;

export interface Conditions {
  random: Random;
  controls: Control[];
  weights: Map<Control, number>;
  mayOverlap: boolean;
  mayWait: boolean;
  standing?: Standing;
  /** Where the actor should go. */
  target?: Position;
}

function drawControl(
  { random, controls, weights }: Conditions,
  without: Control[] = [],
): Control | undefined {
  const weightOf = (one: Control): number => (without.includes(one) ? 0 : (weights.get(one) ?? 0));
  const control = random.weighted(controls, weightOf);
  return control && weightOf(control) > 0 ? control : undefined;
}

/** Two controls that pull opposite ways only cancel. */
function opposites(main: Control, { controls, standing }: Conditions): Control[] {
  const way = standing?.actor.effectOf(main.name, DOUBT).slice(0, 3) ?? [];
  const along = ({ name }: Control): number =>
    way.reduce((sum, part, axis) => sum + part * (standing?.actor.effectOf(name, DOUBT)[axis] ?? 0), 0);
  return controls.filter((other) => Math.abs(along(other)) > LEAST_EFFECT);
}

function overlapped(
  main: Control,
  frames: number,
  conditions: Conditions,
  excluded: Control[],
  beside?: Control,
): Action {
  const { random, mayOverlap } = conditions;
  const used = mayOverlap && beside ? [main, beside] : [main];
  const holds: Hold[] = used.map(({ entry }) => entry(frames));
  for (const share of mayOverlap ? [SHARE.second, SHARE.third].slice(used.length - 1) : []) {
    const other = random.chance(share) && drawControl(conditions, [...used, ...excluded]);
    if (!other) break;
    const at = random.chance(0.4) ? 0 : random.below(frames - 2);
    const length = random.chance(0.5) ? frames - at : Math.min(frames - at, TAP_FRAMES);
    holds.push({ ...(at > 0 && { at }), ...other.entry(length) });
    used.push(other);
  }
  return holding(holds, frames);
}

/** The control that closes some of this gap, with the axis along which it does. */
function towards(gap: Position, conditions: Conditions): { control: Control; axis: number } | undefined {
  const { random, controls, weights } = conditions;
  const { actor } = conditions.standing as Standing;
  const ways = controls.flatMap((control) =>
    gap.flatMap((part, axis) => {
      const effect = Math.sign(part) * (actor.effectOf(control.name, DOUBT)[axis] ?? 0);
      const isUseful = effect >= LEAST_EFFECT && Math.abs(part) > actor.cell / 3 && weights.get(control);
      return isUseful ? { control, axis, weight: effect * Math.abs(part) } : [];
    }),
  );
  return random.weighted(ways, ({ weight }) => weight);
}

function close(gap: Position, axis: number, distance: number): void {
  const left = gap[axis] as number;
  gap[axis] = Math.sign(left) * Math.max(0, Math.abs(left) - distance);
}

export function drawStretch(length: number, conditions: Conditions): Action[] {
  const { random, standing, target } = conditions;
  const tile = standing?.actor.tile;
  const gap = standing && target?.map((value, axis) => value - (standing.at[axis] ?? 0));
  const excluded = new Map<Control, Control[]>();
  let main: Control | undefined;

  return Array.from({ length }, (): Action => {
    let frames = tile ? random.pick(LENGTHS.slice(0, 3)) : random.pick(LENGTHS);
    const way = gap && towards(gap, conditions);
    if (way && standing) {
      // Where the actor will be is reckoned, since nothing is seen of it until the stretch is over.
      const left = gap[way.axis] as number;
      const { speed } = standing.actor;
      if (!tile) frames = Math.max(4, Math.min(frames, Math.round(Math.abs(left) / speed)));
      close(gap, way.axis, tile ?? speed * frames);
      main = way.control;
    } else if (!main || !random.chance(SHARE.sameAgain)) main = drawControl(conditions);

    if (!main || (!way && conditions.mayWait && random.chance(SHARE.wait))) return holding([], frames);
    if (!excluded.has(main)) excluded.set(main, opposites(main, conditions));
    // Going aslant, an actor slides along a wall until it comes to an opening.
    const aslant =
      way && gap && !tile && random.chance(SHARE.aslant)
        ? towards(gap.with(way.axis, 0), conditions)
        : undefined;
    if (aslant && gap && standing) close(gap, aslant.axis, standing.actor.speed * frames);
    return overlapped(
      main,
      frames,
      conditions,
      excluded.get(main) as Control[],
      aslant?.control === main ? undefined : aslant?.control,
    );
  });
}
