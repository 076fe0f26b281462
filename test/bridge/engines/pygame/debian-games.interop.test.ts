import { expect, test } from 'vitest';
import { hasGame, playPygame } from '../../../support/pygame.ts';

const FUNNY_BOAT = '/usr/share/games/funnyboat/main.py';
const SOLAR_WOLF = '/usr/games/solarwolf';

type Game = Awaited<ReturnType<typeof playPygame>>;

/** Plays from no saves twice, and then with another seed. */
async function expectSeedToDecide(script: string, play: (game: Game) => Promise<void>) {
  const game = await playPygame(script);
  const pictures: Buffer[] = [];
  for (const seed of [undefined, 1, 2]) {
    if (seed) {
      // A close request only takes these games back to their menu.
      await game.ok('games_kill', { gameId: 'g' });
      await game.ok('games_start', { gameId: 'g', seed, fresh: true, timeout: 60 });
    }
    await play(game);
    pictures.push(await game.picture());
  }
  expect(pictures.map((picture) => picture.equals(pictures[0]))).toEqual([true, true, false]);
}

test.skipIf(!hasGame(FUNNY_BOAT))(
  'Trip on the Funny Boat, which a timer drives, is played to the same picture',
  () =>
    expectSeedToDecide(FUNNY_BOAT, async ({ call, step, texts, value }) => {
      await step(5);
      expect(await texts()).toEqual(expect.arrayContaining(['New Game', 'Quit']));
      await call('input/key', { key: 'Enter' });
      expect(await texts()).toContain('Story Mode');
      await call('input/key', { key: 'Enter' });
      const from = await value('self.player.rect.x');
      await call('input/key', { key: 'ArrowRight', frames: 60 });
      expect(await value('self.player.rect.x')).toBeGreaterThan(from + 20);
      expect(await texts()).toContain('Score: 0');
    }),
);

test.skipIf(!hasGame(SOLAR_WOLF))('SolarWolf, which loads in a thread, is played to the same picture', () =>
  expectSeedToDecide(SOLAR_WOLF, async ({ call, step, texts, value }) => {
    const reach = async (screen: string) =>
      expect(await step(600, `type(game.handler).__name__ == "${screen}"`)).toMatchObject({ matched: true });
    await reach('GameMenu');
    await step(5);
    expect(await texts()).toContain('SolarWolf Version 1.5');
    await value('game.help = 1');
    await call('input/key', { key: 'Enter' });
    await reach('GamePlay');
    expect(await step(600, 'game.handler.state == "normal"')).toMatchObject({ matched: true });
    const from = await value('game.handler.player.rect.x');
    await call('input/key', { key: 'ArrowRight', frames: 20 });
    expect(await value('game.handler.player.rect.x')).toBeGreaterThan(from + 20);
  }),
);
