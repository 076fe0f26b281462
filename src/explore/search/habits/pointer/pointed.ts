import type { JsonObject } from '../../../../base/json.ts';
import type { Action } from '../../../move.ts';
import type { Aim } from './aims.ts';

/** What a click acts on, or with `to` a drag. */
export interface Pointed {
  from: Aim;
  to?: Aim;
  /** What the two have in common. */
  relations?: string[];
}

export const endsOf = ({ from, to }: Pointed): Aim[] => (to ? [from, to] : [from]);

export const needsOf = (pointed: Pointed): string[] =>
  endsOf(pointed).flatMap(({ role, label }) => (role === 'anywhere' ? [] : label));

export function actionOf({ from, to }: Pointed, more: JsonObject): Action {
  const between = (start: JsonObject, end?: JsonObject): JsonObject => ({
    ...more,
    ...start,
    ...(end && { to: end }),
  });
  const named = (from.named ?? to?.named) && between(from.named ?? from.target, to?.named ?? to?.target);
  return { tool: 'input/mouse', role: 'mouse', args: between(from.target, to?.target), named };
}
