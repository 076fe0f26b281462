import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { HAS_PROC } from '../support/proc.ts';
import { interleave, timed } from '../support/samples.ts';
import { type Command, fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { Server, type ToolReply } from '../support/server.ts';
import { type Row, showCount, showMs, showRatio } from '../support/table.ts';

const STEPPED_FRAMES = 18_000;
const FROZEN_MS = 5000;
const NODES = `for group in 10:
	var parent := Node2D.new()
	scene.add_child(parent, true)
	for each in 49: parent.add_child(Sprite2D.new(), true)`;

const row = (What: string, GABS: string, Target: string, holds: boolean, Floor?: string): Row => ({
  cells: { What, GABS, Floor, Target },
  holds,
});

/** Figures for the example game, on the engine that GODOT names. */
export async function godot(): Promise<Row[]> {
  const target = process.env.GODOT;
  if (!target)
    return [{ cells: { What: 'Not measured: set GODOT, as to what .ci/install-unstable godot prints' } }];

  const sandbox = new Sandbox();
  const project = join(sandbox.home, 'game');
  cpSync(fromRoot('examples/godot'), project, {
    recursive: true,
    filter: (path) => !path.endsWith('/.godot'),
  });
  const run = (command: Command): Promise<number> =>
    timed(async () => {
      const child = sandbox.spawn(command);
      child.stdout.resume();
      child.stderr.resume();
      assert.deepEqual(await once(child, 'close'), [0, null], command.join(' '));
    });
  const initMs = await run([...GABS, 'init', project, '--target', target]);

  const bridge = { type: 'godot', project, frozen: true, scene: 'res://scenes/cliff.tscn' };
  sandbox.configure({
    headless: { target, bridge: { ...bridge, headless: true } },
    windowed: { target, bridge, display: 'auto' },
  });
  const server = await new Server(sandbox, GABS).initialize();
  const call = (gameId: string, tool: string, args: object = {}): Promise<ToolReply> =>
    server.tool('games_call_tool', { gameId, tool, arguments: args, maxBytes: 0 });

  try {
    await server.tool('games_start', { gameId: 'headless' });
    const [bare, restart] = await interleave({ rounds: 9 }, [
      () => run([target, '--headless', '--path', project, bridge.scene, '--quit-after', '1']),
      async () => {
        const { value, ms } = await server.tool('games_restart', { gameId: 'headless' });
        assert.equal(value.gabpConnected, true);
        return ms;
      },
    ]);

    const stepping = await call('headless', 'time/step', { frames: STEPPED_FRAMES });
    assert.equal(stepping.value.stepped, STEPPED_FRAMES);
    const speed = ((STEPPED_FRAMES / 60) * 1000) / stepping.ms;

    await call('headless', 'script/eval', { code: NODES });
    const tree = await call('headless', 'scene/tree');
    assert.ok(tree.value.total >= 500);
    const treeBytes = Buffer.byteLength(tree.text);

    const { pid } = (await server.tool('games_start', { gameId: 'windowed', timeout: 60 })).value;
    await call('windowed', 'time/step', { frames: 1 });
    await call('windowed', 'perf/read');
    const load = HAS_PROC ? await percentOfACore(pid) : undefined;

    const restarted = `${showMs(restart.ms)} (${showRatio(restart.ratio)})`;
    return [
      row('gabs init on a fresh clone', showMs(initMs), 'under 60 s', initMs < 60_000),
      row('Restart, headless', restarted, 'within 1.5×', restart.ratio <= 1.5, showMs(bare.ms)),
      row('Stepping, headless', `${showCount(speed)}× real time`, '50× or more', speed >= 50),
      row(
        `scene/tree of ${tree.value.total} nodes`,
        `${showCount(treeBytes)} B`,
        'under 4 kB',
        treeBytes < 4000,
      ),
      ...(load === undefined
        ? []
        : [row('Frozen, in a window', `${load.toFixed(1)}% of a core`, 'under 5%', load < 5)]),
    ];
  } finally {
    for (const gameId of ['headless', 'windowed'])
      await server.tool('games_kill', { gameId }).catch(() => {});
    await server.close();
  }
}

async function percentOfACore(pid: number): Promise<number> {
  // User and system time, in hundredths of a second.
  const used = (): number => {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/.*\) /s, '').split(' ');
    return Number(fields[11]) + Number(fields[12]);
  };
  const before = used();
  await pause(FROZEN_MS);
  return ((used() - before) * 1000) / FROZEN_MS;
}
