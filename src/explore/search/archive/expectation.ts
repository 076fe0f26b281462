// What must hold at the end of a route, if it still leads where it did.

import * as z from 'zod';
import { kindOf } from '../actor/actors.ts';
import { bucketOf } from '../state/buckets.ts';
import type { Position } from '../state/game-state.ts';
import { areAlike, labelsOf, type Screen } from '../state/screens.ts';
import type { Walker } from '../walker.ts';
import { type Place, SUBJECT } from './region.ts';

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
  const isActor = ([name, at]: [string, Position]): boolean =>
    kindOf(name) === kindOf(actor?.name ?? '') &&
    [at, at.with(0, state.distance ?? at[0] ?? 0)].some((one) =>
      one.every((value, axis) => Math.abs(value - (actor?.at[axis] ?? 0)) <= (actor?.within ?? 0)),
    );
  return (
    scene === state.scene &&
    (!actor || [...state.positions].some(isActor)) &&
    (!variable || bucketOf(variable.name, state.values.get(variable.name)) === variable.value) &&
    (!labels || areAlike(labels, labelsOf(look)))
  );
}
