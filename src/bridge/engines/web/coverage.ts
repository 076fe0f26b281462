// Lists the author's statements. The host puts the probes in, since only it sees what a dev server makes of them.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { AnyMap } from '@jridgewell/trace-mapping';
import { toJson } from '../../../base/json.ts';
import { projectSources } from '../../../config/project-sources.ts';
import { bytesOf, type Probed, probeEach, Unreadable } from '../probes.ts';
import { isLibraryPath, looksLikeLibrary, mapUrlIn } from './libraries.ts';
import { encodingOf, inlineScriptsOf, statementsOf, type WebSite } from './statements.ts';

/** What the host reads, from scripts.json. */
export interface ListedScript {
  file: string;
  /** Within the project, with forward slashes. */
  path: string;
  text: string;
  first: number;
  probes: WebSite[];
}

const SOURCE = /\.([cm]?[jt]sx?|html?|vue|svelte)$/i;
const PAGE = /\.html?$/i;
const NOT_THE_GAME = /\.(d|config|test|spec)\.[cm]?[jt]sx?$/i;
const BUILT = /^(dist|build)\//;

function textOf(file: string): string {
  const bytes = bytesOf(file);
  return bytes.toString(encodingOf(bytes));
}

/** The files that a script was built from, which may lie beside the folder that is served. */
function sourcesOf(file: string, mapUrl: string): string[] {
  try {
    const url = new URL(mapUrl, pathToFileURL(file));
    const isInline = url.protocol === 'data:';
    const json = isInline ? Buffer.from(mapUrl.replace(/.*?,/, ''), 'base64') : readFileSync(url);
    const { resolvedSources } = new AnyMap(json.toString(), (isInline ? pathToFileURL(file) : url).href);
    return resolvedSources.flatMap((source) => (source.startsWith('file:') ? fileURLToPath(source) : []));
  } catch {
    // The host names the script if the game loads it.
    return [];
  }
}

export function probeWeb(project: string, folder: string): Probed {
  const pathOf = (file: string): string => relative(project, file).replaceAll('\\', '/');
  const found = projectSources(project, /./);
  const reports = found
    .filter((file) => file.endsWith('lcov.info'))
    .map((file) => `${pathOf(dirname(file))}/`);
  const isCandidate = (file: string): boolean => {
    const path = pathOf(file);
    const isReport = reports.some((report) => path.startsWith(report));
    return (
      SOURCE.test(path) && !NOT_THE_GAME.test(path) && !isLibraryPath(path) && !isReport && existsSync(file)
    );
  };

  const own = found.filter(isCandidate).flatMap((file) => {
    const code = PAGE.test(file) ? '' : textOf(file);
    const mapUrl = mapUrlIn(code);
    if (mapUrl) return sourcesOf(file, mapUrl).filter(isCandidate);
    return BUILT.test(pathOf(file)) || looksLikeLibrary(code) ? [] : file;
  });

  const listed: ListedScript[] = [];
  const { scripts, unmeasured } = probeEach([...new Set(own)].sort(), (file, first) => {
    if (/\.(vue|svelte)$/i.test(file)) throw new Unreadable('It is a component, in a language of its own.');
    const text = textOf(file);
    const parts = PAGE.test(file) ? inlineScriptsOf(text) : [[0, text.length]];
    const probes = parts.flatMap((part) => statementsOf(text, file, ...part));
    listed.push({ file, path: pathOf(file), text, first, probes });
    return { text, probes };
  });
  writeFileSync(join(folder, 'scripts.json'), toJson(listed));
  return { scripts, unmeasured };
}
