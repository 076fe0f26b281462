import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMs, HAS_PROC } from '../support/proc.ts';
import { interleave } from '../support/samples.ts';
import { GABS, Sandbox } from '../support/sandbox.ts';
import { Server } from '../support/server.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';

const LOVE = process.env.LOVE || 'love';
const WATCH_MS = 3000;

const MAIN = `
function love.update()
  frames = (frames or 0) + 1
  if frames == 2 then print("drawn") io.stdout:flush() end
end
function love.draw() love.graphics.print("Frame " .. frames, 10, 10) end`;

/** From the spawn until the first frame has been shown. */
async function bareStart(sandbox: Sandbox, project: string): Promise<number> {
  const startedAt = performance.now();
  const child = sandbox.spawn([LOVE, project], { SDL_VIDEODRIVER: 'offscreen', ALSOFT_DRIVERS: 'null' });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  const ms = performance.now() - startedAt;
  assert.equal(line, 'drawn');
  child.kill();
  await exited;
  return ms;
}

export async function love(): Promise<Row[]> {
  if (!HAS_PROC || spawnSync(LOVE, ['--version']).status !== 0)
    return [{ cells: { What: 'Not measured: it needs LÖVE on Linux' } }];

  const sandbox = new Sandbox();
  const project = join(sandbox.home, 'game');
  mkdirSync(project);
  writeFileSync(join(project, 'main.lua'), MAIN);
  sandbox.configure({
    game: { target: LOVE, bridge: { type: 'love', project, headless: true, frozen: true } },
  });

  const server = await new Server(sandbox, GABS).initialize();
  let { pid } = (await server.tool('games_start', { gameId: 'game' })).value;
  try {
    const [bare, restart] = await interleave({ rounds: 9 }, [
      () => bareStart(sandbox, project),
      async () => {
        const restarted = await server.tool('games_restart', { gameId: 'game' });
        const stepped = await server.tool('time/step', { frames: 1 });
        assert.equal(stepped.value.frame, 1);
        pid = restarted.value.pid;
        return restarted.ms + stepped.ms;
      },
    ]);

    const before = cpuMs(pid);
    await sleep(WATCH_MS);
    const share = (cpuMs(pid) - before) / WATCH_MS;

    return [
      {
        cells: {
          What: "A restart and its first frame, against the bare engine's start",
          Floor: showMs(bare.ms),
          Ours: showMs(restart.ms),
          Ratio: showRatio(restart.ratio),
          Target: '≤ 1.5×',
        },
        holds: restart.ratio <= 1.5,
      },
      {
        cells: { What: 'A frozen game', Ours: `${(share * 100).toFixed(1)}% of a core`, Target: '< 5%' },
        holds: share < 0.05,
      },
    ];
  } finally {
    await server.tool('games_stop', { gameId: 'game' });
    await server.close();
  }
}
