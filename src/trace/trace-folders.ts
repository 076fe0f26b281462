import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { remove } from '../base/remove.ts';
import { HEADER_FILE, PART_NAME, PICTURE_NAME } from './trace-format.ts';

export interface TraceLimits {
  launches: number;
  bytes: number;
}

export const TRACE_LIMITS: TraceLimits = { launches: 10, bytes: 256 * 1024 * 1024 };

/** The parts of a trace are this fraction of the limit, and pruning leaves room for two more. */
export const PARTS_IN_LIMIT = 64;

const FOLDER_NAME = /^\d{4}-\d\d-\d\dT[\d-]+Z-[0-9a-f]{8}$/;

export const isTraceName = (name: string): boolean => FOLDER_NAME.test(name);

/** One for each game, shared by its parallel copies, so that the limits hold for the game. */
export const tracesFolder = (gameFolder: string): string => join(gameFolder, '.traces');

const suffixOf = (launchId: string): string =>
  createHash('sha256').update(launchId).digest('hex').slice(0, 8);

/** A game's traces, oldest first. */
export function listTraces(root: string): string[] {
  if (!existsSync(root)) return [];
  return readdirSync(root)
    .filter(isTraceName)
    .sort()
    .map((name) => join(root, name));
}

export const findTrace = (root: string, launchId: string): string | undefined =>
  listTraces(root).find((folder) => folder.endsWith(suffixOf(launchId)));

export const newTraceFolder = (root: string, launchId: string, at: number): string =>
  join(root, `${new Date(at).toISOString().replace(/[:.]/g, '-')}-${suffixOf(launchId)}`);

export function listParts(folder: string): number[] {
  return readdirSync(folder)
    .flatMap((name) => PART_NAME.exec(name)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => a - b);
}

interface Stored {
  path: string;
  bytes: number;
  changedAt: number;
}

/** Oldest first. Another process may be pruning too, so a file can go at any moment. */
function filesOf(folder: string): Stored[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => name === HEADER_FILE || PART_NAME.test(name) || PICTURE_NAME.test(name))
    .flatMap((name) => {
      const path = join(folder, name);
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats ? { path, bytes: stats.size, changedAt: stats.mtimeMs } : [];
    })
    .sort((a, b) => a.changedAt - b.changedAt);
}

/** Finished traces go first, whole and oldest first. Then the running ones lose their oldest files. */
export function pruneTraces(root: string, runningLaunches: string[], limits: TraceLimits): void {
  const running = runningLaunches.map(suffixOf);
  const traces = listTraces(root)
    .map((folder) => ({ folder, files: filesOf(folder), isRunning: running.includes(folder.slice(-8)) }))
    .sort((a, b) => (a.files.at(-1)?.changedAt ?? Date.now()) - (b.files.at(-1)?.changedAt ?? Date.now()));

  const sizeOf = (files: Stored[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);
  let extraBytes = sizeOf(traces.flatMap(({ files }) => files)) - limits.bytes * (1 - 2 / PARTS_IN_LIMIT);
  let extraTraces = traces.length - limits.launches;

  for (const { folder, files, isRunning } of traces) {
    if (isRunning || (extraTraces <= 0 && extraBytes <= 0)) continue;
    remove(folder);
    extraTraces--;
    extraBytes -= sizeOf(files);
  }

  const droppable = traces
    .flatMap(({ files, isRunning }) => (isRunning ? files : []))
    .filter(({ path }) => !path.endsWith(HEADER_FILE))
    .sort((a, b) => a.changedAt - b.changedAt);
  for (const { path, bytes } of droppable) {
    if (extraBytes <= 0) break;
    remove(path);
    extraBytes -= bytes;
  }
}
