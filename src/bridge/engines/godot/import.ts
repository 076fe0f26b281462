import { createHash } from 'node:crypto';
import { statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { GabsError, systemCode } from '../../../base/errors.ts';
import { log as logger } from '../../../base/log.ts';
import { sleep } from '../../../base/waiting.ts';
import { readAdvisory, writeAdvisory } from '../../../logs/record.ts';
import type { PendingLaunch } from '../../bridge.ts';
import { type ProjectFiles, readProjectFiles } from './files.ts';
import { checkGodot } from './project.ts';
import { textOf } from './settings.ts';
import { findStale } from './stale.ts';

const GIVE_UP_MS = 3600_000;
const PROGRESS_MS = 5000;
/** Godot prints a line for each file, and a large model takes a minute or two. */
const LONGEST_SILENCE_MS = 5 * 60_000;

const failuresSchema = z.object({ at: z.number(), once: z.array(z.string()), twice: z.array(z.string()) });

/**
 * Runs Godot's import if the project needs one. What two imports in a row have left stale, such as a corrupt
 * picture, causes no other until it changes or an hour has passed.
 */
export async function importIfNeeded(
  project: string,
  files: ProjectFiles,
  scratch: string,
  launch: PendingLaunch,
  signal: AbortSignal,
): Promise<void> {
  const note = join(scratch, 'failed-imports.json');
  const last = readAdvisory(note, failuresSchema);
  const hopeless = new Set(last && Date.now() - last.at < GIVE_UP_MS ? last.twice : []);
  const isNeeded = (now: ProjectFiles): boolean =>
    findStale(project, now).some((entry) => !hopeless.has(entry));
  if (!isNeeded(files)) return;

  await checkGodot(launch.executable, project, signal);
  const release = await lockProject(project, signal);
  try {
    if (!isNeeded(readProjectFiles(project))) return;
    await runImport(project, scratch, launch, signal);
    const [stale, before] = [findStale(project, readProjectFiles(project)), new Set(last?.once)];
    writeAdvisory(note, { at: Date.now(), once: stale, twice: stale.filter((entry) => before.has(entry)) });
  } finally {
    await release().catch(() => {});
  }
}

/** Copies of a game that start together must not import together. */
async function lockProject(project: string, signal: AbortSignal): Promise<() => Promise<void>> {
  const { lock } = (await import('proper-lockfile')).default;
  const name = join(tmpdir(), `gabs-import-${createHash('md5').update(project).digest('hex')}`);
  for (;;) {
    try {
      return await lock(name, { realpath: false, onCompromised() {} });
    } catch (error) {
      if (systemCode(error) !== 'ELOCKED') throw error;
    }
    await sleep(200, signal);
  }
}

async function runImport(
  project: string,
  scratch: string,
  { executable, env }: PendingLaunch,
  signal: AbortSignal,
): Promise<void> {
  const { execa } = await import('execa');
  const log = join(scratch, 'import.log');
  const output = { file: log, append: true };
  writeFileSync(log, '');

  const stalled = new AbortController();
  const progress = setInterval(() => {
    logger.info({ project, at: textOf(log).trimEnd().split('\n').at(-1) }, 'Godot is importing');
    if (Date.now() - statSync(log).mtimeMs > LONGEST_SILENCE_MS) stalled.abort();
  }, PROGRESS_MS);

  // A good import may print errors, so only the exit code counts.
  const { failed, exitCode, ...ended } = await execa(
    executable,
    ['--headless', '--path', project, '--import'],
    {
      // The editor's own settings stay the developer's, since they say where Blender is.
      env: { ...env, XDG_DATA_HOME: join(scratch, 'editor') },
      extendEnv: false,
      cancelSignal: AbortSignal.any([signal, stalled.signal]),
      stdio: ['ignore', output, output],
      buffer: false,
      reject: false,
      windowsHide: true,
    },
  ).finally(() => clearInterval(progress));
  signal.throwIfAborted();
  // Some add-ons crash the editor as it closes, when the work is done.
  if (!failed || findStale(project, readProjectFiles(project)).length === 0) return;

  throw new GabsError(
    'action_failed',
    `Godot could not import ${project} (${stalled.signal.aborted ? 'it printed nothing for five minutes' : (ended.signal ?? `exit code ${exitCode}`)}). Its output is in ${log}. Open the project in Godot once, and try again.`,
    { outputTail: textOf(log).slice(-2000) },
  );
}
