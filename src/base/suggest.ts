import { distance } from 'fastest-levenshtein';

const fold = (text: string): string =>
  text
    .slice(0, 200)
    .toLowerCase()
    .replace(/[\s./_-]/g, '');

/** The names that `typed` was probably meant to be, closest first. */
export function closest(typed: string, names: Iterable<string>, limit = 5): string[] {
  const wanted = fold(typed);
  const tolerance = Math.max(2, Math.floor(wanted.length / 3));

  return [...names]
    .map((name) => {
      const folded = fold(name);
      const contains =
        Math.min(folded.length, wanted.length) > 2 && (folded.includes(wanted) || wanted.includes(folded));
      return {
        name,
        edits: Math.min(distance(wanted, folded), contains ? tolerance : Number.POSITIVE_INFINITY),
      };
    })
    .filter(({ edits }) => edits <= tolerance && edits < wanted.length)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, limit)
    .map(({ name }) => name);
}

export function didYouMean(typed: string, names: Iterable<string>): string {
  const [best] = closest(typed, names, 1);
  return best === undefined ? '' : ` Did you mean "${best}"?`;
}
