import { describe, expect, test } from 'vitest';
import { createWorld, eventually, mod, onPosix } from '../support/world.ts';

const g = { gameId: 'g' };

describe.runIf(onPosix)('a game that dies while booting, watched by a second server', () => {
  /** With a process name to look for, a launch is given time to appear. */
  async function afterTheCrash() {
    const game = (options: object) => ({ g: mod(options, { stopProcessName: 'gabs-no-such' }) });
    const world = createWorld(game({ listen: false }), {
      timeouts: { startup: { processStartSeconds: 60 } },
    });
    const [launcher, watcher] = await Promise.all([world.server(), world.server()]);

    const start = launcher.fails('games_start', g);
    await eventually(() => expect(world.claim()?.gamePid).toBeDefined());
    await watcher.ok('games_status', g);
    // Held still, so that it cannot glimpse the claim between the crash and what follows.
    process.kill(watcher.pid, 'SIGSTOP');
    try {
      process.kill(world.claim().gamePid, 'SIGKILL');
      expect((await start).code).toBe('exited_during_start');
    } finally {
      process.kill(watcher.pid, 'SIGCONT');
    }
    world.configure(game({}));
    return { launcher, watcher };
  }

  test('can be started again by that server at once', async () => {
    const { watcher } = await afterTheCrash();
    expect((await watcher.ok('games_start', g)).code).toBe('started_connected');
  });

  test('is not mistaken for the next launch, which has another token', async () => {
    const { launcher, watcher } = await afterTheCrash();
    await launcher.ok('games_start', g);
    await launcher.client.close();

    expect(await watcher.ok('games_call_tool', { ...g, tool: 'count/up' })).toEqual({ count: 1 });
  });
});
