// Draws a stretch of play at random: moves that hold and overlap controls.

import type { Action } from '../move.ts';
import type { Random } from '../random.ts';
import { holding, startingAt } from '../timed.ts';
import type { Actor } from './actors.ts';
import type { Control } from './controls.ts';
import { TAP_FRAMES } from './steering.ts';

const LENGTHS = [6, 10, 16, 24, 24, 32, 32, 48, 48, 90];
const SHORT_LENGTHS = LENGTHS.slice(0, 3);
const SHARE = { trial: 0.6, wait: 0.08, sameAgain: 0.6, second: 0.45, third: 0.15 };

export interface Conditions {
  random: Random;
  controls: Map<string, Control>;
  weights: Map<Control, number>;
  mayOverlap: boolean;
  mayWait: boolean;
}

export function drawControl(
  { random, weights }: Conditions,
  scale: (one: Control) => number = () => 1,
): Control | undefined {
  const weightOf = (one: Control): number => (weights.get(one) ?? 0) * scale(one);
  const control = random.weighted([...weights.keys()], weightOf);
  return control && weightOf(control) > 0 ? control : undefined;
}

export function drawStretch(length: number, conditions: Conditions, actor: Actor | undefined): Action[] {
  const { random, mayOverlap, mayWait } = conditions;
  const axisOf = ({ name }: Control): unknown => actor?.steering.headingOf(name)?.axis ?? name;
  // Short holds of one control show soonest what answers to it.
  const isTrial = !actor?.steering.headings.length && random.chance(SHARE.trial);
  let main: Control | undefined;

  return Array.from({ length }, (): Action => {
    const frames = random.pick(actor?.tile || isTrial ? SHORT_LENGTHS : LENGTHS);
    if (!main || isTrial || !random.chance(SHARE.sameAgain)) main = drawControl(conditions);
    if (!main || (mayWait && random.chance(SHARE.wait))) return holding([], frames);

    const [holds, axes] = [[main.entry(frames)], [axisOf(main)]];
    for (const share of mayOverlap && !isTrial ? [SHARE.second, SHARE.third] : []) {
      // Two controls that pull opposite ways only cancel.
      const other =
        random.chance(share) && drawControl(conditions, (one) => Number(!axes.includes(axisOf(one))));
      if (!other) break;
      const at = random.chance(0.4) ? 0 : random.below(frames - 2);
      holds.push(
        startingAt(at, other.entry(Math.min(frames - at, random.chance(0.5) ? frames : TAP_FRAMES))),
      );
      axes.push(axisOf(other));
    }
    return holding(holds, frames);
  });
}
