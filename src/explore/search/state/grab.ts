// Tells that a press has picked something up: while the button is down, a variable is not what it is before and after.

import type { JournalLine } from '../../../replay/journal.ts';
import type { GameState } from './game-state.ts';
import type { Variables } from './variables.ts';

/** The state is still the one from before the press. */
export function hasGrabbed(
  { print: during = {} }: JournalLine,
  { print: after = {} }: JournalLine,
  state: GameState,
  variables: Variables,
): boolean {
  return Object.entries(during).some(([owner, fields]) => {
    const later = after[owner];
    // One of a list that comes and goes is a spark.
    if (later === null) return fields !== null && !state.has(owner) && !/\d/.test(owner);
    return Object.keys(fields ?? {}).some((field) => {
      const name = owner ? `${owner}.${field}` : field;
      return later?.[field] === (state.values.get(name) ?? null) && !variables.isIgnored(name);
    });
  });
}
