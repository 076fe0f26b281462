import { expect, test } from 'vitest';
import { createWorld, eventually } from '../support/world.ts';

/** A server that ends with its input. After the file "probe" appears, it says that it is still there. */
const SERVER = `
  process.stdin.on('end', () => (console.log('input ended'), process.exit(7))).resume();
  setInterval(() => fs.existsSync('probe') && setTimeout(console.log, 200, 'still here'), 50);
  setTimeout(process.exit, 300_000)`;

const server = (more = {}) => ({
  target: process.execPath,
  args: ['-e', SERVER],
  bridge: { type: 'none' },
  ...more,
});

test("a game's input is at its end by default", async () => {
  const world = createWorld({ g: server() });
  await world.cli('games', 'start', 'g');
  await eventually(() => expect(world.read('.gabs/g/launch.log')).toContain('input ended'));
});

test('an open input stays so after GABS has gone', async () => {
  const world = createWorld({ g: server({ stdin: 'open' }) });
  expect((await world.cli('games', 'start', 'g')).code).toBe(0);
  world.write('probe', '');

  await eventually(() => expect(world.read('.gabs/g/launch.log')).toContain('still here'));
  expect((await world.cli('games', 'stop', 'g', '--json')).json.code).toBe('terminated');
  expect(world.read('.gabs/g/launch.log')).not.toContain('input ended');
});
