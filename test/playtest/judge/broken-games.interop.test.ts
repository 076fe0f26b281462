// One table of games, through all three runners.
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { GODOT, hasGodot, project } from '../../support/godot.ts';
import { hasLove, loveProject } from '../../support/love.ts';
import { createWorld, ROOT } from '../../support/world.ts';

const KEY = { tool: 'input/key', arguments: { key: 'space' } };

const love = (source: string) => ({
  files: { 'main.lua': source },
  entry: loveProject('../game', { frozen: true }),
  step: KEY,
  isThere: hasLove,
});
const godot = (source: string) => ({
  files: project(source),
  entry: { target: GODOT, bridge: { type: 'godot', project: '../game', headless: true, frozen: true } },
  step: KEY,
  isThere: hasGodot,
});
const mod = (fault: string) => ({
  files: {},
  entry: { target: process.execPath, args: [join(ROOT, 'test/fixtures/faulty-mod.mjs'), fault] },
  step: { tool: 'thing/poke', arguments: {} },
  isThere: true,
});

const ON_CLOSE = 'func _notification(what):\n\tif what == NOTIFICATION_WM_CLOSE_REQUEST:\n\t\t';

const GAMES = [
  { name: 'a sound LÖVE game', ...love('function love.update() end') },
  { name: 'a LÖVE game that asks "really quit?"', ...love('function love.quit() return true end') },
  {
    name: 'a Godot game that asks "really quit?"',
    ...godot('func _ready():\n\tget_tree().auto_accept_quit = false'),
  },
  { name: 'a mod that declines to stop', ...mod('declines to stop') },
  {
    name: 'a crash when the release is polled',
    says: /let go/,
    ...love(`function love.update()
      local down = love.keyboard.isDown("space")
      if was and not down then error("let go") end
      was = down
    end`),
  },
  {
    name: 'a hang in love.quit',
    says: /stopped answering/,
    ...love('function love.quit() while true do end end'),
  },
  {
    name: 'an error in love.quit',
    says: /cannot save/,
    ...love('function love.quit() error("cannot save") end'),
  },
  { name: 'a script error at the start', says: /early/, ...godot('func _ready():\n\tpush_error("early")') },
  {
    name: 'a script error in _exit_tree',
    says: /late/,
    ...godot('func _exit_tree():\n\tpush_error("late")'),
  },
  { name: 'a hang on the close request', says: /stopped answering/, ...godot(`${ON_CLOSE}while true: pass`) },
  { name: 'a failing exit code on close', says: /code 3/, ...godot(`${ON_CLOSE}get_tree().quit(3)`) },
  { name: 'an exception in the log', says: /NullReferenceException/, ...mod('exception') },
  { name: 'a connection that drops', says: /connection/, ...mod('drop') },
  {
    name: 'a stuck main loop behind a mod that answers',
    says: /not answer|no answer/i,
    ...mod('stuck main loop'),
  },
  { name: 'a mod that hangs at the stop', says: /stopped answering/, ...mod('hang at the stop') },
].filter(({ isThere }) => isThere);

function prepare({ files, entry }) {
  const world = createWorld({ g: entry });
  for (const [path, content] of Object.entries<string>(files)) world.write(`game/${path}`, content);
  mkdirSync(join(world.home, 'node_modules'));
  symlinkSync(ROOT, join(world.home, 'node_modules/gabs'));
  symlinkSync(join(ROOT, 'node_modules/vitest'), join(world.home, 'node_modules/vitest'));

  function vitest(body: string, flags: string[] = []) {
    world.write(
      'game.test.mjs',
      `import { expect } from 'vitest';
      import { gameTest } from 'gabs/vitest';
      gameTest('g')('plays', { timeout: 60000 }, async ({ game }) => { ${body} });`,
    );
    const args = ['node_modules/vitest/vitest.mjs', 'run', ...flags];
    return world.start(process.execPath, args, { env: { NO_COLOR: '1' } }).done;
  }
  return { world, vitest };
}

test.each(GAMES)('$name gets the same verdict from every runner', { timeout: 300_000 }, async (game) => {
  const { says, step } = game as typeof game & { says?: RegExp };
  const runs = await Promise.all([
    (({ world }) => world.cli('test', world.write('play.yaml', stringify({ game: 'g', steps: [step] }))))(
      prepare(game),
    ),
    prepare(game).vitest(`await game.call('${step.tool}', ${JSON.stringify(step.arguments)});`),
    prepare(game).world.cli(
      'explore',
      'g',
      '--seed',
      '1',
      '--steps',
      says?.source === 'let go' ? '60' : '6',
      '--tools',
      step === KEY ? 'input/key' : 'thing/*',
    ),
  ]);

  for (const [index, { code, stdout, stderr }] of runs.entries()) {
    expect({ index, code }, stdout + stderr).toEqual({ index, code: says ? 1 : 0 });
    if (says) expect(stdout + stderr).toMatch(says);
  }
});

test.skipIf(!hasGodot)('a gameTest remembers an error across a restart', async () => {
  const { vitest } = prepare(godot('func boom():\n\tpush_error("before the restart")'));
  const run = await vitest(
    `await game.call('scene/call', { path: '/root/Main', method: 'boom' }); await game.restart();`,
  );
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('before the restart') });
});

test.each([
  ['stops the game itself', 'await game.stop();'],
  ['restarts the game itself', 'await game.restart({ force: true });'],
  ['has caught a timeout', `await game.call('thing/read', {}, { timeout: 0.2 }).catch(() => {});`],
])('a gameTest that %s still sees a hang', async (_, then) => {
  const run = await prepare(mod('stuck main loop')).vitest(`await game.call('thing/poke'); ${then}`);
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('may be hung') });
});

test.skipIf(!hasLove)('a retry does not match the baseline that the first try wrote', async () => {
  const { vitest } = prepare(love('function love.draw() end'));
  const look = `await game.call('time/step', { frames: 1 }); await expect(game).toMatchPicture('dark');`;
  const retried = await vitest(look, ['--retry', '2']);
  expect([retried.code, retried.stderr]).toEqual([1, expect.stringContaining('no baseline')]);
  expect(await vitest(look)).toMatchObject({ code: 0 });
});
