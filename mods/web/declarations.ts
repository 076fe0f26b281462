const MOST_NAMES = 300;
const DECLARATION = /^([ \t]*)(?:export\s+)?(?:let|const|var)\s+([^;\n]+)/gm;

export const PROBE = '__gabsHit';
/** A function may be turned into text and run in a worker, which has no probes. */
export const probeCall = (number: number): string => `globalThis.${PROBE}?.(${number})`;
const PROBE_CALL = /globalThis\.__gabsHit\?\.\(\d+\)[;,]/g;

/**
 * The variables that a script seems to declare at its top, which are the least indented ones. It is a guess
 * that needs no parser: a name that is not really there is found out when it is read.
 */
export function declaredNames(source: string): string[] {
  const found = [...source.replace(PROBE_CALL, '').matchAll(DECLARATION)];
  const least = found.reduce((fewest, [, indent = '']) => Math.min(fewest, indent.length), Infinity);
  return found
    .flatMap(([, indent = '', list = '']) =>
      indent.length === least ? [...list.matchAll(/(?:^|,)\s*([A-Za-z_$][\w$]*)\s*(?==|,|$)/g)] : [],
    )
    .map(([, name = '']) => name)
    .slice(0, MOST_NAMES);
}
