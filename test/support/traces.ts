import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { listTraces, TRACE_LIMITS, tracesFolder } from '../../src/trace/trace-folders.ts';
import { TraceReader } from '../../src/trace/trace-reader.ts';
import { eventually, type Json } from './raw-client.ts';

/** Without those of running calls, which come or not by the machine's speed. */
export const recordsIn = (folder: string): Json[] =>
  [...new TraceReader(folder).read()].map(({ record }) => record).filter(({ type }) => type !== 'running');

export const tracesOf = (world: { dir: string }, id = 'g') => listTraces(tracesFolder(join(world.dir, id)));

/** The records of a game's latest trace. */
export const traced = (world: { dir: string }, id = 'g') => recordsIn(tracesOf(world, id).at(-1) as string);

export function temporaryRoot() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'gabs traces ')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 10 }));
  return root;
}

export const placeIn = (root: string, launchId = 'one', more: object = {}) => ({
  root,
  header: { format: 1, gabs: '2.1.0', gameId: 'g', launchId, at: Date.now() },
  limits: TRACE_LIMITS,
  running: () => [],
  ...more,
});

/** A running `gabs view`, and its address. */
export async function viewing(world: Json, ...args: string[]) {
  const run = world.gabs(['view', ...args, '--no-open']);
  const url = await eventually(() => new URL(/^(\S+)\n/.exec(run.output.stdout)?.[1] ?? run.output.stderr));
  const at = (route: string, query: object = {}) =>
    new URL(
      `${route}?${new URLSearchParams({ token: url.searchParams.get('token') as string, ...query })}`,
      url,
    );
  const api = async (route: string, query: object = {}): Promise<Json> =>
    (await fetch(at(`/api/${route}`, query))).json();
  return { ...run, url, at, api };
}
