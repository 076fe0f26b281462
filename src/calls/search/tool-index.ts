import MiniSearch, { type SearchOptions, type SearchResult } from 'minisearch';
import { isObject } from '../../base/json.ts';
import type { MirroredTool } from '../../session/link/catalog.ts';
import { type Concept, conceptsIn, type Phrase, stemsOf, wordsOf } from './words.ts';

/** What a match is worth in each part of a descriptor, best first. */
const FIELDS = { name: 1, description: 0.55, details: 0.3 };
/** What a match is worth if it is not the very word. */
const WORTH = { synonym: 0.9, related: 0.75, beginning: 0.4, misspelling: 0.4, secondHand: 0.25 };
const SCHEMA_DEPTH = 8;

export interface Hit {
  tool: MirroredTool;
  score: number;
  /** The share of the query's concepts that the tool answers. */
  coverage: number;
}

interface Match {
  score: number;
  terms: string[];
}

/** The names, descriptions and choices in a schema. */
function textsIn(schema: unknown, depth = SCHEMA_DEPTH): unknown[] {
  if (!isObject(schema) || depth === 0) return [];
  const properties = isObject(schema.properties) ? schema.properties : {};
  const inner = [...Object.values(properties), schema.items, schema.anyOf, schema.oneOf].flat();
  return [schema.title, schema.description, schema.enum, Object.keys(properties)]
    .flat()
    .concat(inner.flatMap((part) => textsIn(part, depth - 1)));
}

const pairsOf = (stems: Phrase): string[] => stems.slice(1).map((stem, at) => `${stems[at]} ${stem}`);

/** Stems, and their pairs for set phrases. Each word is kept too, so that typing its beginning finds it. */
function termsOf(text: string): string[] {
  const words = wordsOf(text);
  const stems = stemsOf(words);
  return [...stems, ...pairsOf(stems), ...words.map((word) => `=${word}`)];
}

/** The worth of the best field that matched, and half that of the others. Repeats within a field add nothing. */
function strengthOf({ match }: SearchResult): number {
  const fields = Object.values(match).flat();
  const [best = 0, ...others] = Object.entries(FIELDS).flatMap(([field, worth]) =>
    fields.includes(field) ? worth : [],
  );
  return others.reduce((sum, worth) => sum + worth / 2, best);
}

/** Ranks tools on everything that their descriptors say. */
export class ToolIndex {
  readonly #index = new MiniSearch({
    fields: Object.keys(FIELDS),
    tokenize: termsOf,
    searchOptions: { tokenize: (term) => [term], combineWith: 'AND' },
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
    const concepts = conceptsIn(query).map((concept, _, all) => this.#matchesFor(concept, all.length === 1));

    return this.tools.flatMap((tool, id) => {
      const matches = concepts.flatMap((concept) => concept.get(id) ?? []);
      if (matches.length === 0) return [];

      const { description } = tool.tool;
      const matched = new Set(matches.flatMap(({ terms }) => terms.flatMap((term) => term.split(' '))));
      const name = stemsOf(wordsOf(tool.originalName));
      const nameShare = name.filter((stem) => matched.has(stem)).length / (name.length || 1);
      const coverage = matches.length / concepts.length;
      // A long description matches more by chance.
      const brevity = (8 + wordsOf(description).length) ** -0.15;

      const sum = matches.reduce((total, { score }) => total + score, 0);
      return { tool, coverage, score: sum * coverage ** 0.3 * (1 + nameShare) * brevity };
    });
  }

  /** A concept counts once for a tool, by its best match, so that many synonyms do not outweigh another concept. */
  #matchesFor({ words, weight, synonyms, related }: Concept, isOnly: boolean): Map<number, Match> {
    const best = new Map<number, Match>();
    const add = (phrases: Phrase[], worth: number, options?: SearchOptions): void => {
      const results = phrases.flatMap((stems) =>
        this.#index.search({ queries: stems.length > 1 ? pairsOf(stems) : stems }, options),
      );
      // A synonym tells only as much as its whole group does, however rare it is itself.
      const rarity = this.#rarity(results);
      for (const result of results) {
        const score = weight * worth * rarity * strengthOf(result);
        if (score > (best.get(result.id)?.score ?? 0)) best.set(result.id, { score, terms: result.terms });
      }
    };

    const typed = [[`=${words.join(' ')}`]];
    add([stemsOf(words)], 1);
    // A tool may have only the first word of a phrase, as "zoom" for "zoom in".
    if (words.length > 1) add([stemsOf(words.slice(0, 1))], WORTH.beginning);
    add(typed, WORTH.beginning, { prefix: true });
    // With no other word to go by, the query's own in a description beats a synonym in a name.
    const isInUse = this.#index.search({ queries: stemsOf(words) }, { fields: ['description'] }).length > 0;
    const own = new Set(best.keys());
    for (const group of synonyms) add(group, WORTH.synonym);
    for (const group of related) add(group, WORTH.related);
    for (const [id, match] of best) if (isInUse && isOnly && !own.has(id)) match.score *= WORTH.secondHand;
    if (best.size === 0) add(typed, WORTH.misspelling, { fuzzy: 0.2 });
    return best;
  }

  /** BM25's weight for what these tools share. A weak match counts as part of a tool. */
  #rarity(results: SearchResult[]): number {
    const strengths = new Map<number, number>();
    for (const result of results)
      strengths.set(result.id, Math.max(strengths.get(result.id) ?? 0, Math.min(1, strengthOf(result))));
    const count = [...strengths.values()].reduce((sum, strength) => sum + strength, 0);
    return Math.log(1 + (this.tools.length - count + 0.5) / (count + 0.5));
  }
}
