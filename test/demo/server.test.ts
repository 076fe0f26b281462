import { Validator } from '@cfworker/json-schema';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { connectRaw, frame, refusal, TOKEN } from '../support/raw-client.ts';
import { joinDemo, spawnDemo, TOUR } from './start.ts';

test('nothing works before a hello with the right token, which is never logged', async () => {
  const demo = await spawnDemo();
  await demo.join();
  const stranger = await connectRaw(demo.port);

  await expect(stranger.hello(`${TOKEN}0`)).rejects.toMatchObject(refusal(-32101));
  await expect(stranger.call('level/list')).rejects.toMatchObject(refusal(-32100));
  await demo.logged('wrong token');
  expect(demo.output()).not.toContain(TOKEN);
});

test.skipIf(process.platform === 'win32')(
  'SIGTERM ends it with 0, even with a bridge connected',
  async () => {
    const demo = await spawnDemo();
    await demo.join();
    demo.child.kill('SIGTERM');
    expect(await demo.exitCode).toBe(0);
  },
);

test('it says why it cannot start', async () => {
  const tokenless = await spawnDemo({ GABP_TOKEN: '' });
  expect(await tokenless.exitCode).toBe(1);
  expect(tokenless.output()).toContain('GABP_TOKEN must be set');

  const first = await spawnDemo();
  await first.join();
  const second = await spawnDemo({ GABP_SERVER_PORT: String(first.port) });
  expect(await second.exitCode).toBe(1);
  expect(second.output()).toContain('Cannot listen');
});

test('connections share the game and keep their own subscriptions', async () => {
  const demo = await spawnDemo();
  const [one, two] = [await demo.join(), await demo.join()];
  const channels = ['level/loaded', 'no/such'];

  expect(await two.request('events/unsubscribe', { channels })).toEqual({ unsubscribed: ['level/loaded'] });
  await two.request('tools/call', { name: 'level/load', parameters: { level: 'hill' } });
  expect(await two.request('events/subscribe', { channels })).toEqual({ subscribed: ['level/loaded'] });
  await two.call('level/load');

  expect(await one.state('level')).toMatchObject({ level: { id: 'hill' } });
  const seqs = ({ received }) => received.flatMap(({ message }) => message.seq ?? []);
  expect([seqs(one), seqs(two)]).toEqual([[0, 1], [1]]);
});

test('bad requests get their codes, and a garbled frame costs only its connection', async () => {
  const demo = await spawnDemo();
  const [game, other] = [await demo.join(), await demo.join()];

  game.socket.write(frame('{oops') + frame('[]'));
  await expect(game.request('no/such')).rejects.toMatchObject(refusal(-32601));
  await expect(game.call('no/such')).rejects.toMatchObject(refusal(-32400));
  await expect(game.request('tools/list', {}, { v: 'gabp/2' })).rejects.toMatchObject(refusal(-32200));
  await expect(game.request('resources/read', { uri: 'gabp://game/x' })).rejects.toMatchObject(
    refusal(-32300),
  );
  expect(game.received.flatMap(({ message }) => message.error?.code ?? []).slice(0, 2)).toEqual([
    -32700, -32600,
  ]);

  game.socket.write('Content-Length: many\r\n\r\n');
  await game.closed;
  expect(await other.state('tick')).toEqual({ tick: 0 });
});

test('every tool returns what its output schema says', async () => {
  const game = await joinDemo();
  const { tools } = await game.request('tools/list');
  expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys(TOUR).sort());

  for (const [name, args] of Object.entries(TOUR)) {
    const { outputSchema } = tools.find((tool) => tool.name === name);
    expect(new Validator(outputSchema).validate(await game.call(name, args)).errors).toEqual([]);
  }
});

test('tools and resources can be filtered', async () => {
  const game = await joinDemo();
  const names = async (filter: object) =>
    (await game.request('tools/list', { filter })).tools.map(({ name }) => name);

  expect(await names({ tags: ['read-only'] })).toEqual(['level/list', 'screen/capture', 'objects/list']);
  expect(await names({ namePattern: 'l*/l*d' })).toEqual(['level/load']);
  expect((await game.request('resources/list', { pattern: '*.png' })).resources).toHaveLength(1);
  expect((await game.request('resources/list', { namespace: 'mod' })).resources).toEqual([]);
});

test('state is read by component and set all or nothing', async () => {
  const game = await joinDemo();
  const set = (updates: object) => game.request('state/set', { updates });
  const updates = { skills: { digger: 'unlimited' }, timer: { limit: 3 } };

  await expect(game.state('weather')).rejects.toThrow('timer, victory, level, skills, walkers');
  await expect(set({ ...updates, saved: 5 })).rejects.toMatchObject(refusal(-32602, 'skills, timer'));
  expect(await game.state('timer', 'dead')).toEqual({ timer: { limit: 200, left: 200 }, dead: 0 });

  expect(await set(updates)).toEqual({ applied: updates });
  await game.call('time/step', { ticks: 9 });
  expect(await game.state()).toMatchObject({
    tick: 3,
    victory: { reachable: false },
    skills: { digger: 'unlimited' },
  });
});

test('the extension names real skills and real walker fields', async () => {
  const game = await joinDemo();
  const { skills, deltaFields, noisyFields } = game.welcome.capabilities.extensions.walkers;
  const state = await game.state();

  expect(skills).toEqual(Object.keys(state.skills));
  expect(['id', ...deltaFields, ...noisyFields].sort()).toEqual(Object.keys(state.walkers.items[0]).sort());
});

test('resources and screenshots show the game as it is', async () => {
  const game = await joinDemo();
  const read = async (path: string) =>
    (await game.request('resources/read', { uri: `gabp://game/${path}` })).content;
  const before = await read('screen.png');
  await game.call('skill/apply', { skill: 'builder', walker: 0 });
  await game.call('time/step', { ticks: 8 });

  expect(JSON.parse(await read('level')).objects).toHaveLength(8);
  expect((await read('map')).split('\n')[17]).toContain('#===.......#');

  const { data, width, height } = await game.call('screen/capture');
  expect(await sharp(Buffer.from(data, 'base64')).metadata()).toMatchObject({ format: 'png', width, height });
  expect(data).not.toBe(before);
  expect(data).toBe(await read('screen.png'));
});
