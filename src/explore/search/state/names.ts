// What the name of a variable says of it. Nothing else tells a player's health from a foe's, or a score from a clock.

import { LRUCache } from 'lru-cache';

/** Begins the name of a value that says how many things of a kind there are. */
export const COUNT = 'the number of ';

const HEALTH = /(^|[^a-z])(health|hp|lives|life|hearts)$/i;
const FOE = /foe|enem|boss|monster|mob|opponent/i;
const MONEY =
  /gold|money|coin|cash|credit|fund|gem|purse|wallet|bank|balance|dollar|pence|penn|rupee|^till$/i;
const SCORE = /score|points|combo|loot/i;
const OPENER = /key|card|pass|lever|switch|unlock|has_?[A-Z_]/i;
const ROOM = /(^|[_.]|cur|current)(level|room|stage|floor|map|world|zone)(_?(index|idx|number|num|no|id))?$/i;
const FAULT = /(?<!de)fault|splash|miss(?!i)|strike|slip|fail|death|tries|attempt|error|wrong|mistake|lost/i;
const SUPPLY = /fuel|ammo|energy|mana|stamina/i;
const TIME = /time|clock|minute|hour|tick|day|turn|moves|steps/i;

export type Meaning = 'health' | 'foe' | 'money' | 'score' | 'supply' | 'fault' | 'time' | 'none';

function guess(name: string): Meaning {
  const field = name.replace(/^.*\./, '');
  if (name.startsWith(COUNT)) return 'none';
  if (HEALTH.test(name) && !FOE.test(name) && !/max|\d/i.test(name)) return 'health';
  if (FOE.test(name) && /health|hp/i.test(field)) return 'foe';
  if (MONEY.test(field)) return 'money';
  if (SUPPLY.test(field)) return 'supply';
  return SCORE.test(field) ? 'score' : FAULT.test(field) ? 'fault' : TIME.test(field) ? 'time' : 'none';
}

/** The search asks for the same few names at every move. */
const names = new LRUCache<string, { family: string; meaning: Meaning }>({
  max: 5000,
  memoMethod: (name) => ({ family: name.replace(/#?\d+/g, ''), meaning: guess(name) }),
});

/** The same for names that differ only in numbers. */
export const familyOf = (name: string): string => names.memo(name).family;

export const meaningOf = (name: string): Meaning => names.memo(name).meaning;

/** It rises as the player fails or dawdles. */
export const isToll = (name: string): boolean => meaningOf(name) === 'fault' || meaningOf(name) === 'time';

/** It may well be what opens a door. */
export const isOpener = (name: string): boolean => OPENER.test(name);

export const isRoom = (name: string): boolean => ROOM.test(name) && !/\d\./.test(name);

/** How many of these names each family has. */
export function crowdsOf(all: Iterable<string>): Map<string, number> {
  const crowds = new Map<string, number>();
  for (const name of all) crowds.set(familyOf(name), (crowds.get(familyOf(name)) ?? 0) + 1);
  return crowds;
}
