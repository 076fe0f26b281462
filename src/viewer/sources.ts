import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { GabsError, hasCode } from '../base/errors.ts';
import { cleanPath, gameFolder, gameIdProblem } from '../config/paths.ts';
import type { ConfigStore } from '../config/store.ts';
import { listTraces, tracesFolder } from '../trace/trace-folders.ts';
import { HEADER_FILE, PART_NAME } from '../trace/trace-format.ts';
import { TraceReader } from '../trace/trace-reader.ts';

/** The folders of the traces to offer, as they are now. */
export type Source = () => string[];

/** Deep enough for a CI artifact that was unzipped into a folder of its own. */
const SEARCH_DEPTH = 3;

function tracesUnder(folder: string, depth: number): string[] {
  if (existsSync(join(folder, HEADER_FILE))) return [folder];
  if (depth === 0) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'node_modules')
    .flatMap(({ name }) => tracesUnder(join(folder, name), depth - 1));
}

function fromPath(path: string): Source {
  const name = basename(path);
  const isFolder = statSync(path).isDirectory();
  if (!isFolder && name !== HEADER_FILE && !PART_NAME.test(name)) {
    const advice = /\.zip$/i.test(name) ? 'Unzip it first.' : `A trace is a folder with a ${HEADER_FILE}.`;
    throw new GabsError('invalid_argument', `${path} is not a trace. ${advice}`);
  }

  const folder = isFolder ? path : dirname(path);
  const found = tracesUnder(folder, SEARCH_DEPTH);
  // The reader says what is wrong with it.
  if (found.length <= 1) new TraceReader(found[0] ?? folder);
  return () => found;
}

function ofGames(config: ConfigStore, ids: () => string[]): Source {
  const source: Source = () => ids().flatMap((id) => listTraces(tracesFolder(gameFolder(config.dir, id))));
  if (config.settings.trace === false && source().length === 0)
    throw new GabsError('invalid_argument', `There is no trace to show: ${config.path} has "trace": false.`);
  return source;
}

/** A game's id, a trace, a folder of traces, or with nothing every game. A game need not have run yet. */
export function findSource(typed: string | undefined, config: ConfigStore): Source {
  if (typed === undefined) return ofGames(config, () => [...config.usable().games.keys()]);

  const path = resolve(cleanPath(typed));
  // A project's folder often has the name of its game.
  if (existsSync(path) && (existsSync(join(path, HEADER_FILE)) || !config.current().games.has(typed)))
    return fromPath(path);
  // A game that was given to launch() has traces and no entry.
  if (!gameIdProblem(typed) && listTraces(tracesFolder(gameFolder(config.dir, typed))).length > 0)
    return ofGames(config, () => [typed]);
  try {
    const { id } = config.entry(typed);
    return ofGames(config, () => [id]);
  } catch (error) {
    if (!hasCode(error, 'game_not_found')) throw error;
    throw new GabsError(
      error.code,
      `There is no trace at ${path}. ${error.message}`,
      error.details,
      error.nextActions,
    );
  }
}
