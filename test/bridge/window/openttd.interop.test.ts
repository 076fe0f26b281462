import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { type Picture, readPicture, windowOf } from '../../support/windows-of.ts';
import { createWorld } from '../../support/world.ts';

const [MENU_BUTTON, GENERATE_BUTTON, STATUS_BAR] = ['fcb030', '5c9c34', '838583'];

/** A point on the first button of this colour, reading from the top: the start of a long row of it. */
function find({ width, height, at }: Picture, colour: string, length: number) {
  for (let y = 0; y < height; y++) {
    for (let x = 0, run = 0; x < width; x++) {
      run = at(x, y) === colour ? run + 1 : 0;
      if (run === length) return { x: x - length / 2, y };
    }
  }
  return undefined;
}

/** The left end of the status bar, where the date is. */
const dateOf = ({ height, at }: Picture) =>
  Array.from({ length: 120 * 10 }, (_, index) => at(index % 120, height - 1 - Math.floor(index / 120)));

test.runIf(existsSync('/usr/games/openttd') || process.env.CI)(
  'OpenTTD goes from gabs init to a running map, by pictures and clicks alone',
  async () => {
    const world = createWorld();
    const env = { DISPLAY: '', WAYLAND_DISPLAY: '', XDG_CONFIG_HOME: world.home, XDG_DATA_HOME: world.home };
    const { json, stderr } = await world.gabs(['init', 'openttd', '--json'], { env }).done;
    expect(json, stderr).toMatchObject({ gameId: 'openttd', bridge: 'none' });
    expect((await readPicture(readFileSync(json.screenshot))).share('000000')).toBeLessThan(1);
    expect(world.claim('openttd')).toBeUndefined();

    const server = await world.server([], env);
    try {
      expect((await server.ok('games_start', { gameId: 'openttd', timeout: 90 })).code).toBe(
        'started_connected',
      );
      const { call, shows } = windowOf(server, 'openttd');
      async function press(colour: string, length: number) {
        const picture = await shows((shown) => find(shown, colour, length) !== undefined);
        await call('mouse', find(picture, colour, length));
      }

      await press(MENU_BUTTON, 100);
      await press(GENERATE_BUTTON, 300);
      const map = await shows(
        (shown) => dateOf(shown).filter((colour) => colour === STATUS_BAR).length > 500,
      );
      expect(find(map, MENU_BUTTON, 100)).toBeUndefined();
      await shows((shown) => dateOf(shown).join() !== dateOf(map).join());
    } finally {
      await server.raw('games_kill', { gameId: 'openttd' });
    }
  },
);
