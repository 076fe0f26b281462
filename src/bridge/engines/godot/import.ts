import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GabsError, systemCode } from '../../../base/errors.ts';
import { sleep } from '../../../base/waiting.ts';
import type { PendingLaunch } from '../../bridge.ts';
import { type ProjectFiles, readProjectFiles } from './files.ts';
import { checkGodot } from './project.ts';
import { textOf } from './settings.ts';
import { findStale } from './stale.ts';

/**
 * Runs Godot's import if the project needs one. What an import left stale, such as a corrupt picture,
 * is noted in `scratch`, and causes no other until it changes.
 */
export async function importIfNeeded(
  project: string,
  files: ProjectFiles,
  scratch: string,
  launch: PendingLaunch,
  signal: AbortSignal,
): Promise<void> {
  const note = join(scratch, 'not-importable.txt');
  const isNeeded = (now: ProjectFiles): boolean => {
    const hopeless = new Set(textOf(note).split('\n'));
    return findStale(project, now).some((entry) => !hopeless.has(entry));
  };
  if (!isNeeded(files)) return;

  await checkGodot(launch.executable, project, signal);
  const release = await lockProject(project, signal);
  try {
    if (!isNeeded(readProjectFiles(project))) return;
    await runImport(project, scratch, launch, signal);
    writeFileSync(note, findStale(project, readProjectFiles(project)).join('\n'));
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

  // A good import may print errors, so only the exit code counts.
  const { failed, exitCode, ...ended } = await execa(
    executable,
    ['--headless', '--path', project, '--import'],
    {
      // The editor's own settings stay the developer's, since they say where Blender is.
      env: { ...env, XDG_DATA_HOME: join(scratch, 'editor') },
      extendEnv: false,
      cancelSignal: signal,
      stdio: ['ignore', output, output],
      buffer: false,
      reject: false,
      windowsHide: true,
    },
  );
  signal.throwIfAborted();
  // Some add-ons crash the editor as it closes, when the work is done.
  if (!failed || findStale(project, readProjectFiles(project)).length === 0) return;

  throw new GabsError(
    'action_failed',
    `Godot could not import ${project} (${ended.signal ?? `exit code ${exitCode}`}). Its output is in ${log}. Open the project in Godot once, and try again.`,
    { outputTail: textOf(log).slice(-2000) },
  );
}
