// The deeds that led to a place, to be done again by the shortest ways. A route also has all the detours of its launch.

import type { Random } from '../../random.ts';
import type { Route } from '../archive/route.ts';
import type { Knowledge } from '../knowledge.ts';
import { isToll, meaningOf } from '../state/names.ts';
import type { Habit } from './habits.ts';

const MOST_ERRANDS = 40;
const MOST_DRAWS = 3;
const LEAST_CALM = 0.5;
/** So many are left out, on average, to find those that are not needed. */
const LEFT_OUT = 0.7;
/** So often, it goes past the coins on its way. */
const LOOT_SKIPPED = 0.7;

export function errandsOf(
  route: Route,
  subject: string | undefined,
  { habits, variables }: Knowledge,
  random: Random,
): Habit[] {
  const matters = (name: string): boolean => variables.calmOf(name) >= LEAST_CALM && !isToll(name);
  const skipsLoot = random.chance(LOOT_SKIPPED);
  const isLoot = (changed: string[]): boolean =>
    changed.some((name) => meaningOf(name) === 'score' || meaningOf(name) === 'money') &&
    !changed.includes(subject ?? '');
  let errands: Habit[] = [];
  let hasSubject = false;
  for (let stage = route; stage.last && !stage.isReset; stage = stage.last.before) {
    const deed = habits.deeds.get(stage.last.move);
    // What came after the fact that it is sent for was only on the way to somewhere else.
    if (!hasSubject && deed?.changed.includes(subject ?? '')) [errands, hasSubject] = [[], true];
    if (deed?.changed.some(matters) && !(skipsLoot && isLoot(deed.changed)) && deed.habit !== errands[0])
      errands.unshift(deed.habit);
  }
  const share = LEFT_OUT / (errands.length + 2);
  return errands.filter(() => !random.chance(share)).slice(0, MOST_ERRANDS);
}

/** Those of a promising place, if one soon turns up that has any. */
export function drawErrands(knowledge: Knowledge, random: Random): Habit[] {
  for (let draws = 0; draws < MOST_DRAWS; draws++) {
    const place = knowledge.archive.choose(random);
    const errands = place ? errandsOf(place.route, place.region.fact[0], knowledge, random) : [];
    if (errands.length > 0) return errands;
  }
  return [];
}
