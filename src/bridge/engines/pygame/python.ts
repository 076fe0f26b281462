import { dirname, join } from 'node:path';
import { GabsError } from '../../../base/errors.ts';

const ANSWER_MS = 20_000;
const OLDEST_MINOR = 9;
const ENVIRONMENTS = ['.venv', 'venv', 'env'];

/** Importing pygame would slow each start down. A mere folder of that name has no origin. */
const QUESTION = [
  'import sys, importlib.util',
  'spec = importlib.util.find_spec("pygame")',
  'print("Python %d.%d %s" % (sys.version_info[0], sys.version_info[1], bool(spec and spec.origin)))',
].join('; ');

/** The Pythons of the virtual environments beside the script and up to two folders above it, then the active one. */
export function environmentsNear(script: string): string[] {
  const folders = [dirname(script), dirname(dirname(script)), dirname(dirname(dirname(script)))];
  const { VIRTUAL_ENV } = process.env;
  return [
    ...folders.flatMap((folder) => ENVIRONMENTS.map((name) => join(folder, name))),
    ...(VIRTUAL_ENV ? [VIRTUAL_ENV] : []),
  ].flatMap((root) => [join(root, 'bin', 'python'), join(root, 'Scripts', 'python.exe')]);
}

/** Throws unless this is a Python that the bridge runs on, and has pygame. */
export async function checkPython(
  python: string,
  script: string,
  signal: AbortSignal,
  env?: Record<string, string>,
): Promise<void> {
  const { execa } = await import('execa');
  const { stdout, shortMessage } = await execa(python, ['-c', QUESTION], {
    cancelSignal: signal,
    timeout: ANSWER_MS,
    cwd: dirname(script),
    env,
    stdin: 'ignore',
    reject: false,
    windowsHide: true,
  });
  signal.throwIfAborted();

  const unfit = (problem: string): GabsError =>
    new GabsError(
      'launch_spec_unresolvable',
      `${problem}, or name a Python that has pygame with --target or as the game's "target".`,
    );
  const install = `Install Python 3.${OLDEST_MINOR} or later from python.org`;
  const [, major, minor, hasPygame] = /^Python (\d+)\.(\d+) (\w+)/m.exec(stdout ?? '') ?? [];
  if (!major) {
    const answer = (shortMessage ?? stdout).split(/: |\n/)[0]?.slice(0, 200);
    throw unfit(`${python} does not answer as Python 3 does (${answer}). ${install}`);
  }
  if (Number(major) === 3 && Number(minor) < OLDEST_MINOR)
    throw unfit(`${python} is Python ${major}.${minor}. ${install}`);
  if (hasPygame !== 'True')
    throw unfit(`${python} has no pygame. Install it with "${python}" -m pip install pygame`);
}
