import MiniSearch, { type SearchResult } from 'minisearch';
import { stemmer } from 'stemmer';
import { isObject } from '../base/json.ts';
import type { MirroredTool } from '../session/link/catalog.ts';
import { STOP_WORDS, SYNONYMS } from './search-words.ts';

const BOOST = { name: 1.5, description: 1, details: 0.5 };
/** What a match is worth if it is not the very word. `onlySynonym` applies where no tool has that word. */
const WORTH = { synonym: 0.7, onlySynonym: 1, beginning: 0.4, misspelling: 0.4 };
const SCHEMA_DEPTH = 8;
const MAX_WORDS = 32;

export interface Hit {
  tool: MirroredTool;
  score: number;
  /** The share of the query's words that the tool answers. */
  coverage: number;
}

// Chinese and Japanese have no spaces, so each character is a word.
function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').replace(/['’]s\b/g, '');
  return spaced.toLowerCase().match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{N}])+/gu) ?? [];
}

const groups = SYNONYMS.map((words) => words.map(stemmer));

/** The names, descriptions and choices in a schema. */
function textsIn(schema: unknown, depth = SCHEMA_DEPTH): unknown[] {
  if (!isObject(schema) || depth === 0) return [];
  const properties = isObject(schema.properties) ? schema.properties : {};
  const inner = [...Object.values(properties), schema.items, schema.anyOf, schema.oneOf].flat();
  return [schema.title, schema.description, schema.enum, Object.keys(properties)]
    .flat()
    .concat(inner.flatMap((part) => textsIn(part, depth - 1)));
}

/** Ranks tools on everything that their descriptors say. */
export class ToolIndex {
  readonly #index = new MiniSearch({
    fields: Object.keys(BOOST),
    tokenize: wordsOf,
    // The word is kept beside its stem, so that typing its beginning still finds it.
    processTerm: (word) => [stemmer(word), `=${word}`],
    searchOptions: { boost: BOOST, tokenize: (term) => [term], processTerm: (term) => term },
  });

  constructor(private readonly tools: MirroredTool[]) {
    this.#index.addAll(
      tools.map(({ originalName, tool }, id) => ({
        id,
        name: originalName,
        description: tool.description,
        details: [...tool.tags, ...textsIn(tool.inputSchema), ...textsIn(tool.outputSchema)]
          .filter((text) => typeof text === 'string')
          .join(' '),
      })),
    );
  }

  search(query: string): Hit[] {
    const words = [...new Set(wordsOf(query))].filter((word) => !STOP_WORDS.has(word)).slice(0, MAX_WORDS);
    const hits = new Map<number, Hit>();

    for (const word of words) {
      for (const [id, score] of this.#scoresFor(word)) {
        const hit = hits.get(id) ?? { tool: this.tools[id] as MirroredTool, score: 0, coverage: 0 };
        hit.score += score;
        hit.coverage += 1 / words.length;
        hits.set(id, hit);
      }
    }
    return [...hits.values()].map((hit) => ({ ...hit, score: hit.score * Math.sqrt(hit.coverage) }));
  }

  /** A word counts once for a tool, by its best match, so that many synonyms do not outweigh another word. */
  #scoresFor(word: string): Map<number, number> {
    const scores = new Map<number, number>();
    const add = (results: SearchResult[], worth: number): void => {
      for (const { id, score } of results) scores.set(id, Math.max(scores.get(id) ?? 0, score * worth));
    };

    const stem = stemmer(word);
    const exact = this.#index.search(stem);
    add(exact, 1);
    add(this.#index.search(`=${word}`, { prefix: true }), WORTH.beginning);

    // A synonym tells only as much as its whole group does, however rare it is itself.
    for (const group of groups.filter((stems) => stems.includes(stem))) {
      const results = group.map((synonym) => this.#index.search(synonym));
      const tools = new Set(results.flat().map(({ id }) => id)).size;
      const worth = exact.length > 0 ? WORTH.synonym : WORTH.onlySynonym;
      for (const found of results) add(found, worth * (this.#rarity(tools) / this.#rarity(found.length)));
    }
    if (scores.size === 0) add(this.#index.search(`=${word}`, { fuzzy: 0.2 }), WORTH.misspelling);
    return scores;
  }

  /** BM25's weight for a word that this many tools have. */
  #rarity(count: number): number {
    return Math.log(1 + (this.tools.length - count + 0.5) / (count + 0.5));
  }
}
