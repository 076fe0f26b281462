// What must hold at the end of a route, if it still leads where it did.

import * as z from 'zod';
import { type Place, SUBJECT } from './archive.ts';
import { areAlike, labelsOf, type Screen } from './screens.ts';
import { bucketOf } from './variables.ts';
import type { Walker } from './walker.ts';

export const expectationSchema = z.object({
  scene: z.string(),
  actor: z.object({ name: z.string(), at: z.array(z.number()), within: z.number() }).optional(),
  variable: z.object({ name: z.string(), value: z.string() }).optional(),
  /** What stands on the screen. */
  labels: z.array(z.string()).optional(),
});

export type Expectation = z.infer<typeof expectationSchema>;

export function expectationOf({ landmark, region }: Place, screens: Screen[]): Expectation {
  const [name, value] = region.fact;
  if (name === SUBJECT.screen) return { ...landmark, labels: screens[Number(value)]?.labels };
  return Object.values(SUBJECT).includes(name) ? landmark : { ...landmark, variable: { name, value } };
}

export function isMet(
  { scene, actor, variable, labels }: Expectation,
  { tracker: { state }, look }: Walker,
): boolean {
  const at = actor && state.positions.get(actor.name);
  return (
    scene === state.scene &&
    (!actor ||
      actor.at.every((value, axis) => Math.abs(value - (at?.[axis] ?? Number.NaN)) <= actor.within)) &&
    (!variable || bucketOf(state.values.get(variable.name)) === variable.value) &&
    (!labels || areAlike(labels, labelsOf(look)))
  );
}
