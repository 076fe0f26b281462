import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorld, mod } from '../support/world.ts';

test('coverage is refused before any launch, where it could count nothing or would overwrite files', async () => {
  const web = (bridge: object) => ({ target: process.execPath, bridge: { type: 'web', ...bridge } });
  const world = createWorld({
    modded: mod(),
    hosted: web({ url: 'http://127.0.0.1:9/' }),
    own: web({ project: '../games/own' }),
  });
  world.write('games/own/index.html', 'my game');
  world.write('site/index.html', 'my site');

  for (const [game, flags, code, advice] of [
    ['modded', ['report'], 'unsupported', 'has no engine'],
    ['hosted', ['report'], 'unsupported', 'bridge.project'],
    ['own', ['report', '--reuse'], 'invalid_argument', '--reuse'],
    ['own', ['games'], 'invalid_argument', 'a folder of its own'],
    ['own', ['site'], 'invalid_argument', 'a folder of its own'],
  ] as const) {
    world.write('a.yaml', `game: ${game}\nsteps: [{ tool: games_status }]`);
    expect(await world.cli('test', 'a.yaml', '--json', '--coverage', ...flags)).toMatchObject({
      code: 2,
      json: { code, message: expect.stringContaining(advice) },
    });
  }
  expect([world.modPids(), existsSync(join(world.home, 'report')), world.read('site/index.html')]).toEqual([
    [],
    false,
    'my site',
  ]);
});
