import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './raw-client.ts';

// Debian puts games in a folder that is often missing from PATH.
const installer = ['/usr/games', ...(process.env.PATH ?? '').split(delimiter)]
  .map((folder) => join(folder, 'tinymux-install'))
  .find((file) => existsSync(file));

export const tinymuxInstalled = installer !== undefined;

/** A fresh TinyMUX world on a free loopback port, not yet started. `remove` deletes its folder. */
export async function prepareTinymux() {
  if (!installer) throw new Error("TinyMUX is missing. Install Debian's tinymux package.");

  const folder = await mkdtemp(join(tmpdir(), 'gabs-tinymux-'));
  await promisify(execFile)(installer, [], { cwd: folder, timeout: 30_000 });

  const workingDir = join(folder, 'tinymux', 'game');
  const config = join(workingDir, 'netmux.conf');
  const port = await freePort();
  const settings = `port ${port}\nip_address 127.0.0.1\nhostnames no\nfork_dump no`;
  await writeFile(config, (await readFile(config, 'utf8')).replace(/^port \d+$/m, settings));

  return {
    target: join(workingDir, 'bin', 'netmux'),
    args: ['-c', 'netmux.conf', '-p', 'netmux.pid', '-e', '.'],
    env: { LD_LIBRARY_PATH: join(workingDir, 'bin') },
    workingDir,
    port,
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}
