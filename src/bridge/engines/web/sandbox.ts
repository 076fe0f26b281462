import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { remove } from '../../../base/remove.ts';
import { hostPlatform } from '../../../os/host.ts';

const TRIAL_MS = 20_000;

/** Why the browser's sandbox cannot run here, if it cannot. `scratch` is a folder for a trial. */
export async function sandboxObstacle(
  browser: string,
  scratch: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (hostPlatform.name !== 'linux') return undefined;
  if (process.getuid?.() === 0) return 'GABS runs as root';

  const failureOf = (program: string, ...args: string[]): Promise<string | undefined> =>
    promisify(execFile)(program, args, { signal, timeout: TRIAL_MS }).then(
      () => undefined,
      (error: Error) => error.message,
    );
  if (!(await failureOf('unshare', '--user', '--map-root-user', 'true'))) return undefined;

  // The browser may have a helper or an AppArmor profile of its own, so only it can say.
  const profile = join(scratch, 'browser-trial');
  const failure = await failureOf(
    browser,
    '--headless',
    `--user-data-dir=${profile}`,
    '--disable-background-networking',
    '--dump-dom',
    'about:blank',
  );
  remove(profile);
  return failure && /sandbox|namespace/i.test(failure) ? 'this system allows it no namespaces' : undefined;
}
