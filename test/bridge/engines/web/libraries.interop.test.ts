import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasMrRescue, MR_RESCUE } from '../../../support/love.ts';
import { hasChrome, registerWeb } from '../../../support/web.ts';
import { isAlive, ROOT } from '../../../support/world.ts';

async function register(name: string, bridge: object = {}) {
  const game = await registerWeb({}, bridge);
  cpSync(new URL(`games/${name}`, import.meta.url), game.project, { recursive: true });
  game.install();
  return game;
}

type Game = Awaited<ReturnType<typeof registerWeb>>;

async function expectSameAgain({ picture, start }: Game) {
  const first = await picture();
  expect((await start('games_restart', { replay: true })).replayed).toEqual({ frame: expect.any(Number) });
  expect((await picture()).equals(first)).toBe(true);
}

describe.skipIf(!hasChrome)('a browser game', () => {
  test('on Phaser, under Vite', async () => {
    const game = await register('phaser');
    const { world, call, value, step, texts, attempt, write, errors } = game;
    world.configure({});
    const init = await world.cli('init', game.project, '--id', 'g', '--no-check');
    expect(init.stdout).toContain('served by: vite --host 127.0.0.1 --port ${port}');
    const { g } = JSON.parse(world.read('.gabs/config.json')).games;
    world.configure({
      g: { ...g, bridge: { ...g.bridge, headless: true, viewport: { width: 800, height: 400 } } },
    });

    await game.start('games_start', { seed: 1, frozen: true });
    await call('input/mouse', { text: 'Play', within: 60 });
    await step(2);
    await call('input/key', { key: 'ArrowRight', frames: 20 });
    const { scene, items } = await call('screen/look');
    expect([scene, items.find(({ name }) => name === 'hero').at]).toEqual([
      'level',
      [expect.closeTo(400, -1), expect.closeTo(200, -1)],
    ]);
    await call('input/mouse', { ref: items.find(({ name }) => name === 'crate').ref });
    expect([await value('[score.crates, game.config.width]'), await texts()]).toEqual([
      [1, 320],
      ['Crates 1'],
    ]);
    expect((await call('scene/find', { name: 'hero' })).nodes).toEqual([
      { path: '/level/hero', type: 'Image' },
    ]);
    expect((await call('scene/get', { path: '/level/hero', properties: ['x'] })).properties.x).toBeCloseTo(
      420,
      -1,
    );
    await expectSameAgain(game);

    const source = readFileSync(join(game.project, 'main.ts'), 'utf8');
    write('main.ts', `${source}\nconst = 1;`);
    await new Promise((resolve) => setTimeout(resolve, 500));
    await step(5);
    expect([await value('score.crates'), errors]).toEqual([1, []]);

    await value('score.isBroken = true');
    expect(await attempt('time/step', { frames: 5 })).toMatchObject({
      code: 'game_exited',
      outputTail: expect.stringContaining('loop has died'),
    });
    const lines = source.split('\n');
    expect(errors[0]).toMatchObject({
      file: 'main.ts',
      line: lines.findIndex((line) => line.includes('FAULT')) + 1,
    });

    await game.start('games_restart');
    await step(1);
    expect(errors).toContainEqual(
      expect.objectContaining({
        text: expect.stringContaining('cannot compile'),
        file: 'main.ts',
        line: lines.length + 1,
      }),
    );
    const { gamePid } = world.claim();
    const children = readFileSync(`/proc/${gamePid}/task/${gamePid}/children`, 'utf8')
      .trim()
      .split(' ')
      .map(Number);
    await call('games_stop');
    expect([children.length, children.filter(isAlive)]).toEqual([2, []]);
  });

  test('on PixiJS', async () => {
    const game = await register('pixi');
    const { call, value, step, texts } = game;
    await game.start();
    await step(10);
    await call('input/mouse', { text: 'Buy' });
    expect([await value('[coins, game === app]'), await texts()]).toEqual([
      [1, true],
      ['Coins 1', 'Buy'],
    ]);
    const coin = (await call('screen/look')).items.find(({ name }) => name === 'coin');
    expect(coin.at).toEqual([expect.closeTo(2 * (await value('coin.x')), -0.5), 280]);
    expect(await call('scene/tree')).toMatchObject({ total: 7, children: [{ name: 'stage' }] });
    await expectSameAgain(game);
  });

  test('on three.js', async () => {
    const game = await register('three');
    await game.start();
    await game.step(40);
    const { items } = await game.call('screen/look');
    await game.call('input/mouse', { ref: items.find(({ name }) => name === 'jade').ref });
    await game.call('input/mouse', { path: '/Scene/ruby' });
    expect(await game.value('picked')).toEqual(['jade', 'ruby']);
    await expectSameAgain(game);
  });

  test.skipIf(!hasMrRescue)('built with Emscripten: Mr. Rescue, through love.js', async () => {
    const game = await registerWeb({}, { viewport: { width: 900, height: 760 } });
    const [source, main] = [join(game.world.home, 'source'), join(game.world.home, 'source/main.lua')];
    execFileSync('unzip', ['-q', MR_RESCUE, '-d', source]);
    // Its own main loop never returns to the browser, so LÖVE's takes its place.
    writeFileSync(main, readFileSync(main, 'utf8').replace('function love.run()', 'function unused()'));
    const packer = join(ROOT, 'node_modules/love.js/index.js');
    const packed = await game.world.start(process.execPath, [
      packer,
      '-c',
      '-t',
      'Mr. Rescue',
      '-m',
      '67108864',
      source,
      game.project,
    ]).done;
    expect(packed.code, packed.stderr).toBe(0);

    await game.start();
    await game.step(30);
    const pictures = [await game.picture()];
    for (const _screen of ['splash', 'menu', 'levels']) {
      await game.call('input/key', { key: 'Enter' });
      pictures.push(await game.picture());
    }
    await game.step(300);
    await game.call('input/key', { key: 'ArrowRight', frames: 30 });
    expect(new Set(pictures.map((one) => one.toString('base64'))).size).toBe(4);
    await expectSameAgain(game);
    expect(game.errors).toEqual([]);
  });

  test('in the examples is set up for CI, and passes its playtests', async () => {
    const { world } = await registerWeb({});
    const copy = join(world.home, 'basket');
    cpSync(join(ROOT, 'examples/web'), copy, { recursive: true });
    const gabs = (...args: string[]) =>
      world.gabs([...args, '--configDir', '.gabs'], { cwd: copy, env: { DISPLAY: '' } }).done;

    expect((await gabs('init', '--ci', '--id', 'star-basket', '--no-check')).code).toBe(0);
    const run = await gabs('test', 'playtests');
    expect([run.code, run.stdout]).toEqual([0, expect.stringContaining('2 passed')]);
  });
});
