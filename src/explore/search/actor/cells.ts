// The grid by which an actor's positions are told apart.

import type { Standing } from './actors.ts';
import type { Heading } from './steering.ts';

const DISTRICT_CELLS = 4;

export const cellKeyOf = ({ actor, at, area }: Standing): string =>
  `${area} ${actor.name} ${actor.cell} ${at.map((value) => Math.floor(value / actor.cell))}`;

/** Some cells that lie together. A cell alone may be rare by mere chance. */
export const districtKeyOf = ({ actor, at, area }: Standing): string =>
  `${area} ${actor.cell} ${at.map((value) => Math.floor(value / actor.cell / DISTRICT_CELLS))}`;

export const beside = (standing: Standing, { axis, way }: Heading, cells = 1): Standing => ({
  ...standing,
  at: standing.at.with(axis, (standing.at[axis] ?? 0) + way * cells * standing.actor.cell),
});
