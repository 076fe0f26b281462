import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJson } from '../../base/json.ts';
import { remove } from '../../base/remove.ts';
import { addressFile, type DisplayAddress, virtualDisplayIn } from './address.ts';
import { authorityFor } from './authority.ts';

export const hasVirtualDisplays: boolean = process.platform === 'linux';

/** Runs an Xvfb until `work` is done. Rejects if it ends before it is ready. */
export async function withXvfb(
  program: string,
  folder: string,
  work: (address: DisplayAddress, ended: AbortSignal) => Promise<void>,
): Promise<void> {
  // The name is new each time, since the last launch's display may still be on its way out.
  const XAUTHORITY = join(folder, `display-${process.pid}.auth`);
  writeFileSync(XAUTHORITY, authorityFor(randomBytes(16)), { mode: 0o600 });

  // Without -noreset it starts afresh whenever a game closes one connection to open the next.
  const options = '-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset -s 0'.split(' ');
  const server = spawn(program, [...options, '-auth', XAUTHORITY], { stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = new AbortController();
  server.on('error', (error) => ended.abort(error));
  server.on('exit', (code, signal) => ended.abort(new Error(`Xvfb ended with ${signal ?? `code ${code}`}.`)));
  process.on('SIGTERM', () => server.kill());

  try {
    const [number] = await once(server.stdout, 'data', { signal: ended.signal }).catch(() => {
      throw ended.signal.reason;
    });
    const address = { DISPLAY: `:${Number(String(number))}`, XAUTHORITY };
    writeFileSync(addressFile(folder), toJson(address));
    await work(address, ended.signal);
  } finally {
    server.kill();
    if (virtualDisplayIn(folder)?.XAUTHORITY === XAUTHORITY) remove(addressFile(folder));
    remove(XAUTHORITY);
  }
}
