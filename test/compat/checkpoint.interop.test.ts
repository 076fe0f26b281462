import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ENGINES, register } from '../conformance/engines.ts';
import { ROOT } from '../support/world.ts';

const SAMPLE = join(ROOT, 'test/compat/samples/gabs-2.2/checkpoint/menu.yaml');
const love = ENGINES.filter(({ type }) => type === 'love');

test.each(love)('a stored checkpoint leads to its place, through the library too', async (engine) => {
  const { world } = register(engine, { seed: undefined, frozen: undefined, headless: true });
  const script = world.write(
    'back.mjs',
    `import { launch } from ${JSON.stringify(pathToFileURL(join(ROOT, 'dist/library.js')))};
const game = await launch('g', { checkpoint: ${JSON.stringify(SAMPLE)} });
const where = async () => (await game.call('script/eval', { code: '{ probe.frames, probe.x, probe.loaded }' })).value;
const places = [await where()];
await game.call('input/key', { key: 'ArrowRight', frames: 10 });
await game.restart({ replay: -4 });
places.push(await where());
const { replayed } = await game.restart();
console.log(JSON.stringify({ places: [...places, await where()], replayed }));
await game.close();`,
  );

  const { json, stderr } = await world.start(process.execPath, [script]).done;
  expect(json, stderr).toEqual({
    places: [
      [80, 14, 'kept'],
      [87, 20, 'kept'],
      [80, 14, 'kept'],
    ],
    replayed: { frame: 80 },
  });
});

test.each(love)(
  'the explorer begins at a checkpoint, and its finding plays from anywhere',
  async (engine) => {
    const { world } = register(engine, { headless: true });
    const call = (tool: string, args: object) => world.cli('call', 'g', tool, JSON.stringify(args));
    await world.cli('games', 'start', 'g', '--checkpoint', SAMPLE);
    await call('script/eval', { code: 'love.keypressed = function() error(probe.loaded .. probe.x) end' });
    await call('games_playtest', { action: 'checkpoint', title: 'trap' });
    await world.cli('games', 'stop', 'g');

    const { json } = await world.cli('explore', 'g', '--from', 'trap', '--steps', '50', '--json');
    const run = await world.cli('test', json.findings[0].file);
    expect([run.code, run.stdout]).toEqual([1, expect.stringMatching(/kept1\d/)]);
  },
);
