import { expect, test } from 'vitest';
import { refusal } from '../support/raw-client.ts';
import { joinDemo } from './start.ts';

const steel = { kind: 'steel', x: 40, y: 12 };
const uids = ({ objects }) => objects.map(({ uid }) => uid);

test('an object is placed, moved by index and deleted by uid', async () => {
  const game = await joinDemo();

  expect(await game.call('objects/place', steel)).toEqual({ uid: 9, ...steel, w: 1, h: 1, revision: 2 });
  expect(await game.call('objects/update', { index: 8, w: 3 })).toMatchObject({ uid: 9, x: 40, w: 3 });
  expect(await game.call('objects/delete', { uid: 9 })).toMatchObject({ uid: 9, revision: 4 });

  expect(uids(await game.call('objects/list'))).not.toContain(9);
  expect(game.events('objects/changed').at(-1)).toEqual({ source: 'agent', revision: 4, uids: [9] });
});

test('the list filters by kind and box, and pages', async () => {
  const game = await joinDemo();
  const list = (args: object) => game.call('objects/list', args);

  expect(uids(await list({ kind: 'gadget' }))).toEqual([3, 8]);
  expect(uids(await list({ box: { x: 24, y: 20, w: 2, h: 1 } }))).toEqual([1, 3]);

  const first = await list({ limit: 5 });
  const second = await list({ limit: 5, offset: first.nextOffset });
  expect([...uids(first), ...uids(second)]).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(second).not.toHaveProperty('nextOffset');
});

test('since gives only the changes, and refuses a revision of another level', async () => {
  const game = await joinDemo();
  const { revision: since } = await game.call('objects/list');
  await game.call('objects/place', steel);
  await game.call('objects/update', { uid: 7, x: 2 });
  await game.call('objects/delete', { uid: 2 });

  expect(await game.call('objects/list', { since })).toMatchObject({
    objects: [{ id: 7 }, { id: 9 }],
    removed: [2],
  });
  const box = { x: 38, y: 0, w: 10, h: 24 };
  expect(await game.call('objects/list', { since, box })).toMatchObject({
    objects: [{ id: 9 }],
    removed: [2, 7],
  });

  await game.call('level/load');
  await expect(game.call('objects/list', { since })).rejects.toMatchObject(refusal(-32402, 'without since'));
});

test('a batch is all or nothing, and a dry run changes nothing', async () => {
  const game = await joinDemo();
  const before = await game.call('objects/list');
  const edits = [
    { op: 'place', ...steel },
    { op: 'update', uid: 9, w: 2 },
    { op: 'delete', index: 1 },
  ];

  const failing = game.call('editor/apply', { edits: [...edits, { op: 'delete', uid: 999 }] });
  await expect(failing).rejects.toMatchObject({ ...refusal(-32402, 'uid 999'), data: { edit: 3 } });
  expect(await game.call('editor/apply', { edits, dryRun: true })).toEqual({
    applied: false,
    uids: [9, 9, 2],
    revision: 1,
  });
  expect(await game.call('objects/list')).toEqual(before);
  expect(game.events('objects/changed')).toEqual([]);

  expect(await game.call('editor/apply', { edits })).toEqual({ applied: true, uids: [9, 9, 2], revision: 4 });
  expect(uids(await game.call('objects/list'))).toEqual([1, 3, 4, 5, 6, 7, 8, 9]);
});

test('edits change the game: a steel bridge wins the first level', async () => {
  const game = await joinDemo();
  await game.call('objects/place', { kind: 'steel', x: 25, y: 17, w: 10 });
  expect(await game.call('time/step', { ticks: 100 })).toMatchObject({ outcome: 'won' });
});

test('objects and their history are bounded', async () => {
  const game = await joinDemo();
  const repeat = (...edits: object[]) => game.call('editor/apply', { edits: Array(100).fill(edits).flat() });
  const place = { op: 'place', ...steel };

  for (let round = 0; round < 11; round++) await repeat(place, { op: 'delete', index: 8 });
  await expect(game.call('objects/list', { since: 1 })).rejects.toThrow('without since');

  await repeat(place, place);
  await repeat(place, place);
  await expect(repeat(place)).rejects.toThrow('at most 500');
});

test('bad arguments are refused with their cause', async () => {
  const game = await joinDemo();
  const cases: [string, object, string][] = [
    ['objects/delete', { uid: 999 }, 'objects/list'],
    ['objects/delete', { uid: 1, index: 0 }, 'exactly one'],
    ['objects/update', { uid: 1 }, 'at least one'],
    ['objects/place', { ...steel, w: 40 }, 'leaves the 64x24 level'],
    ['objects/place', { ...steel, kind: 'gadget' }, '"exit" or "water"'],
    ['objects/place', { ...steel, width: 2 }, 'Accepted keys: x, y, w, h'],
    ['level/load', { level: 'moon' }, 'brook, hill, cliff'],
    ['time/step', { ticks: 0 }, 'ticks'],
  ];

  for (const [tool, args, cause] of cases) await expect(game.call(tool, args)).rejects.toThrow(cause);
  expect(await game.state('level')).toMatchObject({ level: { revision: 1 } });
});

test('burying walkers opens attention, updates it, and an ack clears it', async () => {
  const game = await joinDemo();
  const { uid } = await game.call('objects/place', { kind: 'steel', x: 16, y: 16, w: 4 });

  const { attention } = await game.request('attention/current');
  const { attentionId } = attention;
  expect(attention).toMatchObject({ state: 'open', blocking: true, totalUrgentEntries: 2 });
  expect(game.events('attention/opened')).toMatchObject([{ attentionId, totalUrgentEntries: 1 }]);
  expect(game.events('attention/updated')).toEqual([attention]);

  expect(await game.request('attention/ack', { attentionId: 'other' })).toMatchObject({
    acknowledged: false,
    currentAttention: attention,
  });
  expect(await game.request('attention/ack', { attentionId })).toEqual({
    acknowledged: true,
    attentionId,
    currentAttention: null,
  });
  expect(game.events('attention/cleared')).toEqual([{ ...attention, state: 'cleared' }]);

  await game.call('time/step');
  expect((await game.state()).walkers.summary).toEqual({ stuck: 2, walking: 3 });
  await game.call('objects/delete', { uid });
  expect((await game.state()).walkers.summary).toEqual({ walking: 5 });
});
