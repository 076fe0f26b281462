import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { GabsError } from '../../src/base/errors.ts';
import { GabpDriver } from '../../src/bridge/engines/gabp-driver.ts';
import { love } from '../../src/bridge/engines/love/engine.ts';
import { engineTools } from '../../src/bridge/play/engine-tools.ts';
import { Screen } from '../../src/bridge/play/look/screen.ts';
import { Player } from '../../src/bridge/play/player.ts';
import { connectRaw, eventually, type Json, spawnGame } from './raw-client.ts';
import { ROOT } from './world.ts';

export const LOVE =
  process.env.LOVE ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'love'))
    .find(existsSync) ||
  'love';

export const MR_RESCUE = '/usr/share/games/mrrescue/mrrescue.love';

/** In CI a missing program fails the tests. */
export const hasLove = existsSync(LOVE) || Boolean(process.env.CI);
export const hasMrRescue = (hasLove && existsSync(MR_RESCUE)) || Boolean(process.env.CI);

/** A folder with these files, under a name that needs quoting and decoding. It goes when the test ends. */
export function folderWith(files: Record<string, string>) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'gabs-lua-')));
  onTestFinished(() => rmSync(parent, { recursive: true, force: true, maxRetries: 5 }));
  const folder = join(parent, 'my gamé 100%25');
  mkdirSync(folder);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const COMMON_TOOLS = engineTools(love.script, () => true);
const CALL = { signal: new AbortController().signal, onSent() {} };

/** LÖVE with the bridge and the common tools but no GABS server, headless and frozen unless `env` says otherwise. */
export async function spawnLove(files: string | Record<string, string>, env: NodeJS.ProcessEnv = {}) {
  const project = folderWith(typeof files === 'string' ? { 'main.lua': files } : files);
  const game = await spawnGame(LOVE, [join(ROOT, 'mods/love')], {
    GABS_LOVE_PROJECT: encodeURIComponent(project),
    GABS_LOVE_HEADLESS: '1',
    GABS_LOVE_FROZEN: '1',
    ALSOFT_DRIVERS: 'null',
    XDG_DATA_HOME: join(project, '..', 'data'),
    ...env,
  });

  async function enter() {
    const client = await eventually(() => connectRaw(game.port));
    const welcome = await client.hello();
    await client.request('events/subscribe', { channels: welcome.capabilities.events });
    const bridge = {
      call: (name: string, args: Json) =>
        client.call(name, args).catch((error) => {
          // A look that cannot be had must be known for the game's refusal.
          throw name === 'driver/items' && error.code ? new GabsError('game_error', error.message) : error;
        }),
    };
    const driver = new GabpDriver(bridge as Json, love.pace as Json);
    const screen = new Screen(driver, undefined);
    const player = new Player(driver, screen) as Json;
    driver.changed.listen(() => screen.forget());
    const call = (name: string, args: Json = {}): Promise<Json> =>
      COMMON_TOOLS.find(({ descriptor }) => descriptor.name === name)?.run(args, player, CALL) ??
      driver.changing(() => client.call(name, args));
    const value = async (code: string) => (await call('script/eval', { code })).value;
    const step = (frames: number, until?: string) => call('time/step', { frames, until });
    return { ...client, call, welcome, value, step };
  }
  return { ...game, project, join: enter };
}

export const playLove = async (...args: Parameters<typeof spawnLove>) => (await spawnLove(...args)).join();

/** A game entry with no window. */
export const loveProject = (project: string, more: object = {}) => ({
  target: LOVE,
  bridge: { type: 'love', project, headless: true, ...more },
});
