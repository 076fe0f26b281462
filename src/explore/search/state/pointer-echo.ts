// A game that notes where the pointer is, or what it is over, would seem to answer every click.

import type { Move } from '../../move.ts';
import type { GameState } from './game-state.ts';

const HOVER = /hover|mouse_?over/i;

/** Those of the variables that a move has changed which only follow the pointer. */
export function echoesOf(names: string[], state: GameState, { role, args: { x, y, to } }: Move): string[] {
  if (role !== 'mouse') return [];
  const hovers = names.filter((name) => HOVER.test(name));
  // What is dragged may stay where it is let go.
  if (to || x === y) return hovers;
  const holding = (part: unknown, axis: number): string[] =>
    names.filter((name) => (state.positions.get(name)?.[axis] ?? state.values.get(name)) === part);
  // One number alone may be the same by chance.
  const [across, down] = [holding(x, 0), holding(y, 1)];
  return across.length > 0 && down.length > 0 ? [...hovers, ...across, ...down] : hovers;
}
