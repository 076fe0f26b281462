import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { GabsError } from '../../../base/errors.ts';
import { toJson } from '../../../base/json.ts';
import { MODS_FOLDER } from '../../../base/package-files.ts';
import { projectSources } from '../../../config/project-sources.ts';
import type { PendingLaunch } from '../../bridge.ts';
import type { Probed } from '../probes.ts';

const PROBING_MS = 300_000;

/** A launcher may keep the game elsewhere: in a folder that it names, and from which it imports. */
function foldersNamedIn(script: string): string[] {
  const source = readFileSync(script, 'utf8');
  if (!source.includes('sys.path')) return [];
  const modules = [...source.matchAll(/^[ \t]*(?:import|from)[ \t]+(\w+)/gm)].map(([, name]) => `${name}`);
  const holds = (folder: string, name: string): boolean =>
    [`${name}.py`, join(name, '__init__.py')].some((path) => existsSync(join(folder, path)));
  return [...source.matchAll(/(["'])([^"'\n]{1,260})\1/g)]
    .map(([, , text]) => resolve(dirname(script), `${text}`))
    .filter((folder) => !folder.includes('-packages') && modules.some((name) => holds(folder, name)));
}

/** The game's own Python parses and compiles, since its grammar and its bytecode differ by version. */
export async function probePygame(
  script: string,
  { executable, env }: PendingLaunch,
  folder: string,
  signal: AbortSignal,
): Promise<Probed> {
  const roots = [dirname(script), ...foldersNamedIn(script)];
  const files = new Set([script, ...roots.flatMap((root) => projectSources(root, /\.pyw?$/i))]);
  const { failed, stderr, shortMessage } = await execa(
    executable,
    [join(MODS_FOLDER, 'pygame', 'probe.py'), folder],
    {
      input: toJson([...files].sort()),
      cancelSignal: signal,
      timeout: PROBING_MS,
      env,
      reject: false,
      windowsHide: true,
    },
  );
  if (failed)
    throw new GabsError(
      'launch_spec_unresolvable',
      `${executable} could not prepare the scripts for coverage: ${stderr?.slice(-500) || shortMessage}`,
    );
  return JSON.parse(readFileSync(join(folder, 'probed.json'), 'utf8'));
}
