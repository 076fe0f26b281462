// Puts probes into what the browser is sent, each for the author's statement that it comes from.

import { basename } from 'node:path';
import { originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { ListedScript } from '../../../src/bridge/engines/web/coverage.ts';
import { isLibraryPath } from '../../../src/bridge/engines/web/libraries.ts';
import { statementsOf, type WebSite } from '../../../src/bridge/engines/web/statements.ts';
import { probeCall } from '../declarations.ts';
import type { Piece } from './sources.ts';

const isTail = (tail: string, path: string): boolean => `/${path}`.endsWith(`/${tail}`);

/** A server may add to the front of a path or take from it, so the content decides first. */
export function scriptAt(
  scripts: ListedScript[],
  path: string,
  content?: string | null,
): ListedScript | undefined {
  if (isLibraryPath(path)) return undefined;
  const namesakes = scripts.filter(({ file }) => basename(file) === basename(path));
  const equals = namesakes.filter(({ text }) => text === content);
  const candidates = equals.length > 0 ? equals : namesakes;
  return (
    candidates.find((script) => script.path === path) ??
    candidates.find((script) => isTail(path, script.path) || isTail(script.path, path)) ??
    equals[0]
  );
}

function piecesOf(sites: WebSite[], numberOf: (site: WebSite) => number | undefined): Piece[] {
  const [openers, closers]: [Piece[], Piece[]] = [[], []];
  for (const site of sites) {
    const number = numberOf(site);
    if (number === undefined) continue;
    const { at, end, line, column, form } = site;
    const call = probeCall(number);
    openers.push({
      at,
      line,
      column,
      code: { listed: `${call};`, alone: `{${call};`, expression: `(${call},` }[form],
    });
    if (form !== 'listed') closers.push({ ...end, code: form === 'alone' ? '}' : ')' });
  }
  // Where several meet, the innermost closes first, and the next opens last.
  return [...closers.reverse(), ...openers].sort((a, b) => a.at - b.at);
}

/** For code that stands in the author's file just as it is sent, there at `offset` and here at `start`. */
export function piecesOfCopy(
  script: ListedScript,
  text: string,
  start: number,
  end: number,
  offset: number,
): Piece[] {
  const numbers = new Map(script.probes.map(({ at }, index) => [at - offset + start, script.first + index]));
  return piecesOf(statementsOf(text, '.js', start, end), ({ at }) => numbers.get(at));
}

/** The last statement that begins at or before the place. A map may know only lines. */
function numberAt({ probes, first }: ListedScript, line: number, column: number): number | undefined {
  let [low, high] = [0, probes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const probe = probes[middle] as WebSite;
    if (probe.line < line || (probe.line === line && probe.column <= column)) low = middle + 1;
    else high = middle;
  }
  if (probes[low - 1]?.line === line) return first + low - 1;
  return probes[low]?.line === line && column === 0 ? first + low : undefined;
}

/** `sources` has the author's script for each of the map's sources that is one. */
export function piecesOfBuilt(text: string, map: TraceMap, sources: Map<string, ListedScript>): Piece[] {
  return piecesOf(statementsOf(text, '.js'), (site) => {
    const { source, line, column } = originalPositionFor(map, site);
    const script = sources.get(source ?? '');
    return script && numberAt(script, line as number, column as number);
  });
}
