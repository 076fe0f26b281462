import type { JsonObject } from '../../base/json.ts';
import type { Catalog, MirroredTool } from '../../session/link/catalog.ts';
import type { ToolIndex } from './tool-index.ts';

const SUMMARY_BYTES = 140;
/** A match this much weaker than the best is noise. */
const WEAKEST_SHARE = 0.1;
/** The share of a query's words that the best tool has to answer. */
const STRONG_COVERAGE = 0.7;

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

export interface Found {
  tools: MirroredTool[];
  /** No tool answers most of the query. */
  isWeak: boolean;
}

const indexes = new WeakMap<Catalog, ToolIndex>();

/** Words are ranked. One word that is punctuated like a name is first looked for within the names. */
export async function findTools(catalogs: Catalog[], query: string): Promise<Found> {
  const tools = catalogs.flatMap((catalog) => catalog.tools);
  const lower = query.toLowerCase();
  if (/^\S*$/.test(query) && /[./_-]/.test(query)) {
    const containing = tools.filter((tool) => namesOf(tool).some((name) => name.includes(lower)));
    if (containing.length > 0) return { tools: containing, isWeak: false };
  }

  const { ToolIndex } = await import('./tool-index.ts');
  const hits = catalogs
    .flatMap((catalog) => {
      const index = indexes.get(catalog) ?? new ToolIndex(catalog.tools);
      indexes.set(catalog, index);
      return index.search(query);
    })
    .sort((a, b) => b.score - a.score);
  const ranked = hits.filter(({ score }) => score >= (hits[0]?.score ?? 0) * WEAKEST_SHARE);

  // Go GABS finds every name with a word that starts this way, however common the word.
  const byStart = tools.filter(({ name }) =>
    name
      .toLowerCase()
      .split(/[_-]/)
      .some((word) => word.startsWith(lower)),
  );
  return {
    tools: [...new Set([...ranked.map(({ tool }) => tool), ...byStart])],
    isWeak: byStart.length === 0 && (hits[0]?.coverage ?? 0) < STRONG_COVERAGE,
  };
}

export const searchTools = async (catalogs: Catalog[], query: string): Promise<MirroredTool[]> =>
  (await findTools(catalogs, query)).tools;
