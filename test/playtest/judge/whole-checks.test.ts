import { once } from 'node:events';
import { createServer } from 'node:net';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { matchSnapshot } from '../../../src/playtest/snapshot.ts';
import { createSuite, verdicts } from '../../support/scenarios.ts';
import { createWorld, type Json, playing } from '../../support/world.ts';

const echo = (answer: object, more: object = {}) => [{ tool: 'echo/args', arguments: answer, ...more }];

test('an answer that is cut, or an until that never held, fails its step', async () => {
  const cut = { units: [{ hp: 5 }, '<9000 more>'] };
  const ran = await createSuite().run({
    unmatched: echo({ until: 'x > 9', matched: false }),
    meant: echo({ until: 'x > 9', matched: false }, { expect: { matched: false } }),
    marked: echo(cut, { expect: '!units[?hp == `0`]' }),
    selected: echo(cut, { select: 'units[?hp == `0`]', expect: 'length(@) == `0`' }),
    flagged: echo({ truncated: true, hp: 1 }, { expect: { hp: 1 } }),
    known: echo({ truncated: true, hp: 1 }, { expect: { hp: 1, truncated: true } }),
    awaited: [{ wait: { tool: 'echo/args', arguments: cut, until: '!units[?hp == `0`]', timeout: 0.3 } }],
  });
  const wasCut = expect.stringContaining('The game cut its answer');
  expect(verdicts(ran)).toEqual({
    ...{ unmatched: expect.stringContaining('"until" never held'), meant: 'passed', known: 'passed' },
    ...{ marked: wasCut, selected: wasCut, flagged: wasCut, awaited: wasCut },
  });
});

test.each([
  ['#508c8c', 'differs'],
  ['#8a8a8a', 'differs'],
  ['#828282', 'matches'],
])('grey that turns to %s %s', async (background, status) => {
  const picture = (colour: string) =>
    sharp({ create: { width: 8, height: 8, channels: 3, background: colour } })
      .png()
      .toBuffer();
  const baseline = createWorld().write('grey.png', await picture('#808080'));
  expect((await matchSnapshot(await picture(background), baseline)).status).toBe(status);
});

test.each([
  [
    'keys',
    (at: (id: number) => number) =>
      Object.fromEntries(Array.from({ length: 300 }, (_, id) => [`k${id}`, at(id)])),
  ],
  [
    'members',
    (at: (id: number) => number) => ({ units: Array.from({ length: 300 }, (_, id) => ({ id, hp: at(id) })) }),
  ],
])('deltas that are cut go on with the %s that were left out', async (_, state) => {
  const { ok } = await playing();
  const put = (value: object) => ok('games_call_tool', { tool: 'state/put', arguments: { value } });
  const look = (maxBytes: number) => ok('games_call_tool', { tool: 'state/look', delta: true, maxBytes });
  await put(state(() => 0));
  await look(0);
  await put(state((id) => 70_000 + id));

  const seen = new Set<string>();
  let delta: Json = { _gabs: { truncated: true } };
  for (let reads = 0; reads < 40 && delta._gabs?.truncated; reads++) {
    delta = await look(1000);
    for (const value of JSON.stringify(delta.changed).match(/\b70\d{3}\b/g) ?? []) seen.add(value);
  }
  expect(seen.size).toBe(300);
  expect((await look(1000)).changed).toEqual({});
});

test('a MUD that answered a timing mark at first, and now does not, is hung', async () => {
  const server = createServer((socket) => {
    let isHung = false;
    socket
      .on('error', () => {})
      .write(Buffer.concat([Buffer.of(255, 251, 3), Buffer.from('Welcome.\r\n> ')]));
    socket.on('data', (data) => {
      if (isHung) return;
      if (data.includes(Buffer.of(255, 253, 6))) socket.write(Buffer.of(255, 252, 6));
      if (/look|jam/.test(`${data}`)) socket.write('Done.\r\n> ');
      isHung = data.includes('jam');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const suite = createSuite({
    g: { launchMode: 'Attach', bridge: { type: 'mud', port: server.address().port } },
  });
  const send = (command: string) => [{ tool: 'mud/send', arguments: { command } }];
  expect(verdicts(await suite.run({ sound: send('look'), jammed: send('jam') }))).toEqual({
    sound: 'passed',
    jammed: expect.stringContaining('may be hung'),
  });
});
