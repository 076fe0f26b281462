import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { GabsError } from '../../base/errors.ts';
import { toJson } from '../../base/json.ts';
import { abortable, atMost } from '../../base/waiting.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import { type Game, isUrlMode } from '../../config/schema.ts';
import type { DisplayAddress } from '../../os/display/address.ts';
import { hasVirtualDisplays } from '../../os/display/xvfb.ts';
import type { GameHome } from '../game-home.ts';
import type { Environment } from '../plan/environment.ts';
import { findProgram } from '../plan/programs.ts';

const READY_MS = 30_000;
/** These choose a toolkit's way to the screen, and could lead it back to the user's. */
const WAYLAND_CHOICES = ['SDL_VIDEODRIVER', 'SDL_VIDEO_DRIVER', 'GDK_BACKEND', 'QT_QPA_PLATFORM'];

const findXvfb = ({ folder, platform }: GameHome): string | undefined =>
  findProgram('Xvfb', { cwd: folder, path: process.env.PATH, platform });

function needsVirtualDisplay(game: Game, env: NodeJS.ProcessEnv, home: GameHome): boolean {
  // A store that is already running passes no environment on, and one that is not would start unseen.
  if (!hasVirtualDisplays || isUrlMode(game.launchMode) || game.bridge?.headless) return false;
  // A display has one pointer and one focus, which copies of a game would take from each other.
  const isFurtherCopy = home.worker > 0 && (game.window || hasAbility(game, 'input'));
  if (isFurtherCopy && game.display !== 'inherit' && findXvfb(home)) return true;
  return game.display === 'virtual' || (game.display === 'auto' && !env.DISPLAY && !env.WAYLAND_DISPLAY);
}

/** Starts the launch's virtual display, if it is to have one, and gives the environment that leads there. */
export async function withDisplay(
  env: Environment,
  launch: { game: Game; launchId: string },
  home: GameHome,
  signal: AbortSignal,
): Promise<Environment> {
  if (!needsVirtualDisplay(launch.game, env, home)) return env;

  const address = await startDisplay(launch.launchId, home, signal);
  const { WAYLAND_DISPLAY: _display, WAYLAND_SOCKET: _socket, ...kept } = env;
  for (const name of WAYLAND_CHOICES) if (kept[name]?.includes('wayland')) delete kept[name];
  // Two versions of Mesa that share a cache crash each other.
  return {
    MESA_SHADER_CACHE_DIR: join(home.folder, 'shader-cache'),
    ...kept,
    ...address,
    XDG_SESSION_TYPE: 'x11',
    // Its pointer is nobody else's, and it has no window manager.
    GABS_OWN_DISPLAY: '1',
  };
}

async function startDisplay(launchId: string, home: GameHome, signal: AbortSignal): Promise<DisplayAddress> {
  const { claims: _claims, owner: _owner, platform: _platform, ...place } = home;
  const { gameId, folder } = place;
  const xvfb = findXvfb(home);
  if (!xvfb) {
    const message = `Game "${gameId}" needs a virtual display, and Xvfb is not on PATH. Install the package xvfb (sudo apt install xvfb), or set its "display" to "inherit".`;
    throw new GabsError('launch_spec_unresolvable', message, { gameId });
  }

  const script = fileURLToPath(new URL('./display-watcher.js', import.meta.url));
  const logPath = join(folder, 'display.log');
  const log = openSync(logPath, 'w');
  // In a session of its own, and without the launch's token, it outlives us and never counts as the game.
  const watcher = spawn(process.execPath, [script, xvfb, launchId, toJson(place)], {
    cwd: '/',
    detached: true,
    stdio: ['ignore', 'pipe', log],
  });
  closeSync(log);
  watcher.on('error', () => {}).unref();

  let answer: string | undefined;
  try {
    const said = watcher.stdout ? text(watcher.stdout) : Promise.resolve('');
    answer = await atMost(READY_MS, [signal], (limit) => abortable(said, limit));
  } finally {
    if (!answer) watcher.kill();
  }
  if (answer) return JSON.parse(answer);

  const outputTail = readFileSync(logPath, 'utf8').slice(-1000).trim();
  const message = `The virtual display did not start. Check that ${xvfb} runs; its output is in ${logPath}.`;
  throw new GabsError('spawn_failed', message, { gameId, outputTail });
}
