// Plays the demo game, in which time stands still until it is stepped. Run it with: npm install && npm test
import { createRequire } from 'node:module';
import type { Game } from 'gabs';
import { gameTest } from 'gabs/vitest';
import { expect } from 'vitest';

interface Walker {
  id: number;
  y: number;
  action: string;
  glider: boolean;
}

interface State {
  outcome: 'playing' | 'won' | 'lost';
  saved: number;
  dead: number;
  walkers: { items: Walker[] };
}

// For a game of your own, give its id: gameTest('my-game', { seed: 1, frozen: true }).
const test = gameTest({
  target: process.execPath,
  args: [createRequire(import.meta.url).resolve('gabs/dist/demo-game.js')],
});

/** Plays a level to its end, with a look at the state before every frame. */
async function play(game: Game, level: string, react: (walkers: Walker[]) => Promise<void>): Promise<State> {
  await game.call('level/load', { level });
  for (;;) {
    const state = await game.state<State>();
    if (state.outcome !== 'playing') return state;
    await react(state.walkers.items);
    await game.call('time/step', { ticks: 1 });
  }
}

test('a glider that is opened in mid-fall saves its walker', async ({ game }) => {
  const GROUND = 18;
  let hasBlocker = false;

  const end = await play(game, 'cliff', async (walkers) => {
    for (const { id, y, action, glider } of walkers) {
      if (action === 'falling' && !glider) await game.call('skill/apply', { skill: 'glider', walker: id });

      // The first to land and walk on turns the others away from the water.
      if (y === GROUND && action === 'walking' && !hasBlocker) {
        await game.call('time/step', { ticks: 1 });
        await game.call('skill/apply', { skill: 'blocker', walker: id });
        hasBlocker = true;
      }
    }
  });
  expect(end).toMatchObject({ outcome: 'won', saved: 3, dead: 0 });
});

test('walkers who are left alone drown', async ({ game }) => {
  expect(await play(game, 'brook', async () => {})).toMatchObject({ outcome: 'lost', saved: 0 });
});

test('a skill that has run out is refused', async ({ game }) => {
  await expect(game.call('skill/apply', { skill: 'digger', walker: 0 })).rejects.toMatchObject({
    code: 'game_error',
  });
});
