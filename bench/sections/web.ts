import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMs, HAS_PROC } from '../support/proc.ts';
import { median, repeat, timed } from '../support/samples.ts';
import { fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { Server } from '../support/server.ts';
import { type Row, showCount, showMs } from '../support/table.ts';

const CHROME = process.env.CHROME || '/usr/bin/chromium';
const FRAMES = 3000;
const WATCH_MS = 10_000;

const familyOf = (pid: number): number[] => [
  pid,
  ...readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' '))
    .filter(Boolean)
    .flatMap((child) => familyOf(Number(child))),
];

/** How many times as fast as real time it is stepped, once past its menu. */
async function speedOf(server: Server, gameId: string): Promise<number> {
  await server.tool('input/mouse', { text: 'Play', within: 60 });
  const step = async (): Promise<number> => {
    const { value, ms } = await server.tool('games_call_tool', {
      gameId,
      tool: 'time/step',
      arguments: { frames: FRAMES },
    });
    assert.equal(value.stepped, FRAMES);
    return ms;
  };
  return (FRAMES * 1000) / 60 / median(await repeat(3, step));
}

export async function web(): Promise<Row[]> {
  if (!HAS_PROC || !existsSync(CHROME))
    return [{ cells: { What: 'Not measured: it needs Chromium on Linux' } }];
  const sandbox = new Sandbox();
  const [canvas, phaser] = [join(sandbox.home, 'canvas'), join(sandbox.home, 'phaser')];
  cpSync(fromRoot('examples/web'), canvas, { recursive: true });
  cpSync(fromRoot('test/bridge/engines/web/games/phaser'), phaser, { recursive: true });
  symlinkSync(fromRoot('node_modules'), join(phaser, 'node_modules'));

  const initMs = await timed(async () => {
    const init = sandbox.spawn([
      ...GABS,
      'init',
      canvas,
      '--target',
      CHROME,
      '--configDir',
      sandbox.configDir,
    ]);
    assert.deepEqual(await once(init, 'exit'), [0, null]);
  });
  const bridge = { type: 'web', headless: true, frozen: true, seed: 1 };
  sandbox.configure({
    canvas: { target: CHROME, bridge: { ...bridge, project: canvas } },
    phaser: {
      target: CHROME,
      bridge: { ...bridge, project: phaser, serve: 'vite --host 127.0.0.1 --port ${port}' },
    },
  });

  const server = await new Server(sandbox, GABS).initialize();
  try {
    const { pid } = (await server.tool('games_start', { gameId: 'canvas' })).value;
    const flat = await speedOf(server, 'canvas');
    const used = (): number => familyOf(pid).reduce((sum, one) => sum + cpuMs(one), 0);
    await sleep(WATCH_MS);
    const before = used();
    await sleep(WATCH_MS);
    const share = (used() - before) / WATCH_MS;
    await server.tool('games_stop', { gameId: 'canvas' });

    await server.tool('games_start', { gameId: 'phaser' });
    const drawn = await speedOf(server, 'phaser');
    const row = (What: string, Ours: string, Target: string, holds: boolean): Row => ({
      cells: { What, Ours, Target },
      holds,
    });
    return [
      row('gabs init on a static page', showMs(initMs), 'under 10 s', initMs < 10_000),
      row('Stepping a 2D canvas', `${showCount(flat)}× real time`, '50× or more', flat >= 50),
      row('Stepping Phaser on WebGL', `${showCount(drawn)}× real time`, '10× or more', drawn >= 10),
      row(
        'A frozen game, with all its processes',
        `${(share * 100).toFixed(1)}% of a core`,
        '< 5%',
        share < 0.05,
      ),
    ];
  } finally {
    for (const gameId of ['canvas', 'phaser']) await server.tool('games_kill', { gameId }).catch(() => {});
    await server.close();
  }
}
