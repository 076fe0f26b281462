import { expect, test } from 'vitest';
import { GameState } from '../../../src/explore/search/state/game-state.ts';
import { echoesOf } from '../../../src/explore/search/state/pointer-echo.ts';
import { Variables } from '../../../src/explore/search/state/variables.ts';

/** `play` makes a move of six frames that changes the game so, and gives the variables that count among them. */
function game(first, input = 'held') {
  const [state, variables, runs] = [new GameState(), new Variables(() => {}), new Map()];
  let frame = 0;
  state.apply({ frame, print: first });
  state.takeChanges();
  return (print = {}) => {
    frame += 6;
    state.apply({ frame, print });
    return variables.learn(state.takeChanges(), state, runs, {
      frames: [frame - 6, frame],
      input,
      what: 'walk',
    });
  };
}

const times = (count, work) => Array.from({ length: count }, (_, index) => work(index));

test('a flag that was restless for a while counts again, and one that stays so does not', () => {
  const play = game({ hero: { lamp: false, facing: false } });
  const atFirst = times(20, (move) => play({ hero: { lamp: move % 2 === 0, facing: move % 2 === 0 } }));
  expect([atFirst[0], atFirst[19]]).toEqual([['hero.facing', 'hero.lamp'], []]);

  expect(times(400, (move) => play({ hero: { facing: move % 2 === 0 } })).flat()).toEqual([]);
  expect(play({ hero: { lamp: true, facing: true } })).toEqual(['hero.lamp']);
});

test('a bag that is often emptied still counts, and bullets do not', () => {
  const play = game({ hero: { alive: true } });
  times(20, () => {
    play({ bag: { 1: 'coin' }, 'shots.1': { kind: 'slow' } });
    play({ bag: null, 'shots.1': null });
    times(25, () => play());
  });
  play({ bag: { 1: 'coin' }, 'shots.1': { kind: 'slow' } });
  expect(play({ bag: { 1: 'key' }, 'shots.1': { kind: 'fast' } })).toEqual(['bag.1']);
});

test('a score that rises by as much as a move has frames is no clock', () => {
  const play = game({ '': { score: 0 } }, 'other');
  expect(times(4, (move) => play({ '': { score: 6 * (move + 1) } })).flat()).toHaveLength(4);
});

test('how many sparks there are stops counting, and how many cards does not', () => {
  const play = game({ sparks: { length: 0 }, cards: { length: 0 } }, 'other');
  const burst = () => [
    play({ sparks: { length: 1 }, 'sparks.1': { life: 0.4 }, cards: { length: 1 }, 'cards.1': { rank: 4 } }),
    play({ sparks: { length: 0 }, 'sparks.1': null, cards: { length: 0 }, 'cards.1': null }),
  ];
  times(20, burst);
  expect(burst()[0]).toEqual(['cards.length']);
});

test('what only follows the pointer is told from a purse that has the same number', () => {
  const state = new GameState();
  state.apply({
    frame: 0,
    print: { '': { gold: 130, is_hovered: true }, mouse: { x: 130, y: 200 }, aim: { x: 130, y: 200 } },
  });
  const click = { id: 1, tool: 'input/mouse', role: 'mouse', args: { x: 130, y: 200 } };
  expect(echoesOf(['gold'], state, click)).toEqual([]);
  expect(new Set(echoesOf(['is_hovered', 'mouse.x', 'mouse.y', 'aim'], state, click))).toEqual(
    new Set(['is_hovered', 'mouse.x', 'mouse.y', 'aim']),
  );
  expect(echoesOf(['aim'], state, { ...click, args: { ...click.args, to: { x: 1, y: 1 } } })).toEqual([]);
});
