import { expect, test } from 'vitest';
import { refusal } from '../support/raw-client.ts';
import { joinDemo } from './start.ts';

type Move = number | [skill: string, walker: number];

const solutions: Record<string, Move[]> = {
  brook: [['builder', 0]],
  hill: [
    ['digger', 0],
    ['builder', 0],
  ],
  cliff: [['glider', 0], ['glider', 1], ['glider', 2], ['glider', 3], 24, ['blocker', 0]],
};

async function play(level: string, moves: Move[]) {
  const game = await joinDemo();
  await game.call('level/load', { level });
  for (const move of moves) {
    if (typeof move === 'number') await game.call('time/step', { ticks: move });
    else await game.call('skill/apply', { skill: move[0], walker: move[1] });
  }
  return { game, end: await game.call('time/step', { ticks: 1000 }) };
}

test('every listed level has a solution here', async () => {
  const { current, levels } = await (await joinDemo()).call('level/list');
  expect(current).toBe('brook');
  expect(levels.map(({ id }) => id)).toEqual(Object.keys(solutions));
});

test.each(Object.entries(solutions))('%s can be won', async (level, moves) => {
  const { game, end } = await play(level, moves);

  expect(end).toMatchObject({ outcome: 'won', dead: 0 });
  expect(game.events('walker/saved')).toHaveLength(end.saved);
  expect(game.events('level/ended')).toMatchObject([{ source: 'game', level, outcome: 'won' }]);
  expect(game.events('attention/opened')).toEqual([]);
});

test.each([
  ['brook', 'drowned'],
  ['hill', 'drowned'],
  ['cliff', 'fell'],
])('doing nothing loses %s', async (level, cause) => {
  const { game, end } = await play(level, []);

  expect(end).toMatchObject({ outcome: 'lost', saved: 0, alive: 0 });
  expect(game.events('walker/died')).toMatchObject(Array(end.dead).fill({ source: 'game', cause }));
});

test('the same calls give the same game, however time is cut up', async () => {
  const whole = await play('brook', [['builder', 0]]);
  const pieces = await play('brook', [['builder', 0], 1, 7, 20]);

  expect(await pieces.game.state()).toEqual(await whole.game.state());
  expect(await pieces.game.call('screen/capture')).toEqual(await whole.game.call('screen/capture'));
});

test('a finished level takes no more time or skills until it is reloaded', async () => {
  const { game } = await play('brook', []);
  const builder = { skill: 'builder', walker: 0 };

  expect(await game.call('time/step')).toMatchObject({ stepped: 0, outcome: 'lost' });
  await expect(game.call('skill/apply', builder)).rejects.toMatchObject(refusal(-32401, 'level/load'));

  await game.call('level/load');
  expect(await game.call('skill/apply', builder)).toEqual({
    applied: true,
    fields: { planks: 12 },
    remaining: 1,
  });
  expect(game.events('skill/applied')).toEqual([{ source: 'agent', ...builder, tick: 0 }]);
});

test('steel stops a digger, and time runs out', async () => {
  const game = await joinDemo();
  await game.call('objects/place', { kind: 'steel', x: 22, y: 14, h: 3 });
  await game.call('objects/place', { kind: 'steel', x: 5, y: 14, h: 3 });
  await game.call('skill/apply', { skill: 'digger', walker: 0, requireAvailable: false });

  expect(await game.call('time/step', { ticks: 1000 })).toMatchObject({
    tick: 200,
    outcome: 'lost',
    alive: 5,
  });
  expect((await game.state('walkers')).walkers.items[0].digs).toBe(12);
});

test('skills are counted, and a refused one costs nothing', async () => {
  const game = await joinDemo();
  const give = (skill: string, walker: number) => game.call('skill/apply', { skill, walker });

  expect(await give('glider', 0)).toMatchObject({ remaining: 'unlimited' });
  await give('builder', 0);
  await expect(give('builder', 0)).rejects.toMatchObject(refusal(-32402, 'already'));
  await expect(give('builder', 9)).rejects.toMatchObject(refusal(-32402, '0, 1, 2, 3, 4'));
  await expect(give('digger', 0)).rejects.toMatchObject(refusal(-32402, 'requireAvailable'));

  expect(await game.state('skills')).toEqual({
    skills: { builder: 1, digger: 0, glider: 'unlimited', blocker: 1 },
  });
});
