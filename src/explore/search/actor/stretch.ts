// Draws a stretch of play at random: moves that hold and overlap controls.

import type { Action } from '../../move.ts';
import type { Random } from '../../random.ts';
import { holding, startingAt } from '../../timed.ts';
import { type Control, holdOf, IN_PLAY } from '../controls.ts';
import type { Knowledge } from '../knowledge.ts';
import type { Tracker } from '../state/tracker.ts';
import type { Actor } from './actor.ts';
import { TAP_FRAMES } from './steering.ts';

const LENGTHS = [6, 10, 16, 24, 24, 32, 32, 48, 48, 90];
const SHORT_LENGTHS = LENGTHS.slice(0, 3);
const SHARE = { trial: 0.6, wait: 0.08, sameAgain: 0.6, second: 0.45, third: 0.15 };
/** How much proof it takes that a control moves the actor. */
const DOUBT = { known: 0.75, guessed: 1.1, unlikely: 1.4 };
/** A control that weighs less is seldom drawn, and so not worth asking about. */
const SLIGHT = 0.05;

export interface Conditions {
  random: Random;
  controls: Map<string, Control>;
  weights: Map<Control, number>;
  mayOverlap: boolean;
  mayWait: boolean;
}

/** How much each control belongs in a stretch, where a launch stands. */
export function weighControls(
  controls: Control[],
  knowledge: Knowledge,
  { standing, route: { screen } }: Tracker,
  isPlaying: boolean,
): Pick<Conditions, 'controls' | 'weights'> {
  const weightOf = (control: Control): number => {
    const { name, likelihood } = control;
    const doubt = DOUBT[likelihood < 0.1 ? 'unlikely' : likelihood < 0.5 ? 'guessed' : 'known'];
    const movesActor = standing?.actor.responses.effectOf(name, doubt).some(Boolean) ?? false;
    if (movesActor) knowledge.controls.confirm(name);
    const weight = knowledge.controls.weightOf(control, isPlaying ? IN_PLAY : screen, movesActor);
    return weight > SLIGHT ? weight * knowledge.experience.safety(holdOf(name), String(screen)) : weight;
  };
  return {
    controls: new Map(controls.map((control) => [control.name, control])),
    weights: new Map(controls.map((control) => [control, weightOf(control)])),
  };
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
