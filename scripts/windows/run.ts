// Runs the Windows tests: natively on Windows, and elsewhere with Node for Windows under Wine.
// Arguments go to vitest. With --keep, Wine stays up for the next run; a run without it ends Wine.

import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { build } from '../bundle.ts';
import { buildGames } from './games.ts';
import { startWine } from './wine.ts';

const given = process.argv.slice(2);
const args = [
  'run',
  '--config',
  'test/windows/vitest.config.mjs',
  ...given.filter((arg) => arg !== '--keep'),
];

if (!process.env.GABS_IS_BUILT) await build();

if (process.platform === 'win32') {
  const env = { GABS_TEST_GAMES: join(tmpdir(), 'gabs-test-games') };
  await buildGames(env.GABS_TEST_GAMES);
  const { exitCode } = await execa('vitest', args, {
    env,
    preferLocal: true,
    stdio: 'inherit',
    reject: false,
  });
  process.exitCode = exitCode ?? 1;
} else {
  const wine = await startWine();
  const finish = async (code: number): Promise<void> => {
    if (!given.includes('--keep')) await wine.stop();
    process.exit(code);
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => finish(1));
  await finish(await wine.node(['../node_modules/vitest/vitest.mjs', ...args]));
}
