import { stemmer } from 'stemmer';
import { RELATED, SYNONYMS } from './thesaurus.ts';

const MAX_WORDS = 32;
const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const STOP_WORDS =
  setOf(`a about again along also am an and any anything are as at be been but by can could did do
  does down for from give had has have he her him his how i if in into is it its here just let like little m may me might must
  my need now of on one or our out over please re really s she should so some t that the their them then there these they
  this those to too try up us very want was we were what whether which why will with would you your`);
/** These say little alone, and so do numbers. */
const WEAK_WORDS = setOf('bring get go keep look make put see show take tell turn use');
const WEAK_WEIGHT = 0.4;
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

  while (rest.length > 0) {
    const length = [4, 3, 2].find((count) => entryFor(rest.slice(0, count))) ?? 1;
    const words = rest.splice(0, length);
    const text = words.join(' ');
    const weight = WEAK_WORDS.has(text) || /^\d+$/.test(text) ? WEAK_WEIGHT : 1;
    if (!STOP_WORDS.has(text))
      concepts.set(text, { words, weight, synonyms: [], related: [], ...entryFor(words) });
  }
  return [...concepts.values()];
}
