import { stemmer } from 'stemmer';
import { RELATED, SYNONYMS } from './thesaurus.ts';

const MAX_WORDS = 32;
/** An order's object says more than its verb, which many tools share. */
const WEIGHT = { verb: 0.75, light: 0.4 };
const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const STOP_WORDS =
  setOf(`a about again along also am an and any anything are as at be been but by can could did do
  does down for from give had has have he her him his how i if in into is it its here just let like little m may me might must
  my need now of on one or our out over please re really s she should so some t that the their them then there these they
  this those to too try up us very want was we were what whether which why will with would you your`);
const QUESTIONS = setOf('am any anything are did does has have how is was were what where which who why');
const READING =
  setOf(`browse check count describe dump enumerate examine fetch find get inspect list query read report
  search tell`);
/** These ask for facts as often as for an action. */
const UNDECIDED = setOf('display give grab look see show view');
/** These follow the verb of an order, and tell it from a bare string of nouns. */
const AFTER_VERB = setOf('a all an down everything it my off on out some that the these this to up');
/** These may stand apart from their verb, as in "turn the light off". */
const PARTICLES = setOf('away back down in off on out up');
/** Verbs that say little without their object. */
const LIGHT_VERBS = setOf('bring get go keep look make put see show take tell turn use');
/** Stemming would confuse these with set, option, activate, generate and the like. */
const UNSTEMMED = /^(?:setting|optional|active|generic|general|terminal|live|closer|native|normal)(?:s|ly)?$/;

// Chinese and Japanese have no spaces, so each character is a word.
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').replace(/['’]s\b/g, '');
  return spaced.toLowerCase().match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{N}])+/gu) ?? [];
}

/** The stems of a word or of a set phrase. */
export type Phrase = string[];

/** One thing that a query speaks of. */
export interface Concept {
  words: string[];
  /** How much it tells about the tool that is wanted, up to 1. */
  weight: number;
  synonyms: Phrase[][];
  related: Phrase[][];
}

type Entry = Pick<Concept, 'synonyms' | 'related'>;

const stemOf = (word: string): string =>
  UNSTEMMED.test(word) ? word.replace(/(?:s|ly)$/, '') : stemmer(word);
export const stemsOf = (words: string[]): Phrase => words.map(stemOf);
const phrasesIn = (line: string): Phrase[] =>
  (line.match(/\S+/g) ?? []).map((entry) => stemsOf(entry.split('-')));
const thesaurus = new Map<string, Entry>();

function enter(kind: 'synonyms' | 'related', sources: Phrase[], targets: Phrase[]): void {
  for (const key of new Set(sources.map(String))) {
    const entry = thesaurus.get(key) ?? { synonyms: [], related: [] };
    entry[kind].push(targets);
    thesaurus.set(key, entry);
  }
}

for (const group of SYNONYMS.split('\n').map(phrasesIn)) enter('synonyms', group, group);
for (const [from = '', to = ''] of RELATED.split('\n').map((line) => line.split('>')))
  enter('related', phrasesIn(from), phrasesIn(to));

const entryFor = (words: string[]): Entry | undefined => thesaurus.get(String(stemsOf(words)));

/** Splits a query into set phrases, longest first, and single words. */
export function conceptsIn(query: string): Concept[] {
  const rest = wordsOf(query).slice(0, MAX_WORDS);
  const concepts = new Map<string, Concept>();
  const isOrder = asksToRead(query) === false;
  // An unknown word with a capital in mid-sentence is likely to name a character.
  const names = wordsOf(query.match(/(?<= )\p{Lu}\p{Ll}+\b/gu)?.join(' ') ?? '');

  while (rest.length > 0) {
    const length = [4, 3, 2].find((count) => entryFor(rest.slice(0, count))) ?? 1;
    const words = rest.splice(0, length);
    const particle = rest.findIndex((word) => PARTICLES.has(word) && entryFor([...words, word]));
    if (particle >= 0 && (particle === 1 || particle === rest.length - 1))
      words.push(...rest.splice(particle, 1));
    const text = words.join(' ');
    const isVerb = isOrder && concepts.size === 0;
    const weight = LIGHT_VERBS.has(text) || /^\d+$/.test(text) ? WEIGHT.light : isVerb ? WEIGHT.verb : 1;
    const entry = entryFor(words) ?? (names.includes(text) ? entryFor(['somebody']) : undefined);
    if (!STOP_WORDS.has(text)) concepts.set(text, { words, weight, synonyms: [], related: [], ...entry });
  }
  return [...concepts.values()];
}

/** Whether a query asks for facts, or undefined if its wording does not say. */
export function asksToRead(query: string): boolean | undefined {
  const words = wordsOf(query);
  if (/^how (?:to|(?:do|can) i) /i.test(query)) return undefined;
  if (QUESTIONS.has(words[0] ?? '')) return true;
  const verb = words.find((word) => !STOP_WORDS.has(word)) ?? '';
  // "Get the score" reads, but "get rid of it" does not.
  if (/^get (?!the |all )/i.test(query) || UNDECIDED.has(verb)) return undefined;
  if (READING.has(verb)) return true;
  return AFTER_VERB.has(words[words.indexOf(verb) + 1] ?? '') ? false : undefined;
}

/** Whether a tool reports facts, going by its name and the verb that opens its description. */
export const reads = (name: string, description: string): boolean =>
  [...wordsOf(name), wordsOf(description)[0]?.replace(/s$/, '') ?? ''].some(
    (word) => READING.has(word) || /^(?:info|status|snapshot|ping)$/.test(word),
  );
