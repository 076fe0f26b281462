import type MiniSearch from 'minisearch';
import type { JsonObject } from '../base/json.ts';
import type { Catalog, MirroredTool } from '../session/link/catalog.ts';

const SUMMARY_BYTES = 140;
/** A match this much weaker than the best is noise. */
const WEAKEST_SHARE = 0.1;
const STOP_WORDS = new Set(
  'a an and are as at be by do does for from how i in is it its me my of on or that the this to what which with'.split(
    ' ',
  ),
);

function summaryOf(description: string): string {
  const sentence = (description.trim().split(/\r?\n|(?<=[.!?])\s|(?<=。)/, 1)[0] ?? '').trim();
  if (Buffer.byteLength(sentence) <= SUMMARY_BYTES) return sentence;
  return `${Buffer.from(sentence)
    .toString('utf8', 0, SUMMARY_BYTES - 3)
    .replace(/\uFFFD+$/, '')}…`;
}

export function nameRow(
  { name, gameId, gabpName, originalName, tool }: MirroredTool,
  brief: boolean,
): JsonObject & { name: string } {
  return {
    name,
    gameId,
    localName: gabpName,
    gabpName,
    originalName,
    tags: tool.tags.length > 0 ? tool.tags : undefined,
    summary: (brief && summaryOf(tool.description)) || undefined,
  };
}

export const namesOf = ({ name, originalName, gabpName }: MirroredTool): string[] =>
  [name, originalName, gabpName].map((text) => text.toLowerCase());

const indexes = new WeakMap<Catalog, MiniSearch>();

async function indexOf(catalog: Catalog): Promise<MiniSearch> {
  const [{ default: Index }, { stemmer }] = await Promise.all([import('minisearch'), import('stemmer')]);
  const known = indexes.get(catalog);
  if (known) return known;

  const index = new Index({
    fields: ['name', 'description'],
    // Chinese and Japanese have no spaces, so each character is a word.
    tokenize: (text) =>
      text
        .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
        .match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{N}])+/gu) ?? [],
    // The word is kept beside its stem, so that typing its beginning still finds it.
    processTerm: (term) =>
      STOP_WORDS.has(term.toLowerCase()) ? null : [...new Set([stemmer(term), term.toLowerCase()])],
    searchOptions: { boost: { name: 2 }, prefix: true },
  });
  index.addAll(
    catalog.tools.map(({ originalName, tool }, id) => ({
      id,
      name: originalName,
      description: tool.description,
    })),
  );
  indexes.set(catalog, index);
  return index;
}

/** Words rank by name and description. A query that looks like a name is a substring test. */
export async function searchTools(catalogs: Catalog[], query: string): Promise<MirroredTool[]> {
  const tools = catalogs.flatMap((catalog) => catalog.tools);
  const containing = (): MirroredTool[] =>
    tools.filter((tool) => namesOf(tool).some((name) => name.includes(query.toLowerCase())));
  if (/[./_-]/.test(query) || tools.length === 0) return containing();

  const built = await Promise.all(
    catalogs.map(async (catalog) => ({ catalog, index: await indexOf(catalog) })),
  );
  const search = (fuzzy: number | false): { tool: MirroredTool; score: number }[] =>
    built
      .flatMap(({ catalog, index }) =>
        index
          .search(query, { fuzzy })
          .map(({ id, score }) => ({ tool: catalog.tools[id] as MirroredTool, score })),
      )
      .sort((a, b) => b.score - a.score);

  const exact = search(false);
  const hits = exact.length > 0 ? exact : search(0.2);
  // Go GABS finds every name with a word that starts this way, however common the word.
  const startsWord = ({ name }: MirroredTool): boolean =>
    name
      .toLowerCase()
      .split(/[_-]/)
      .some((word) => word.startsWith(query.toLowerCase()));
  const ranked = hits
    .filter(({ score }) => score >= (hits[0]?.score ?? 0) * WEAKEST_SHARE)
    .map(({ tool }) => tool);
  return [...new Set([...ranked, ...tools.filter(startsWord)])];
}
