import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { median, repeat } from '../support/samples.ts';
import { fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { Server, type ToolReply } from '../support/server.ts';
import { type Row, showMs } from '../support/table.ts';

const INPUTS = 100;
const HELD_FRAMES = 2;

const { GODOT, LOVE, CHROME, PYTHON } = process.env;
const WINDOWED = { display: 'virtual' };
const ENGINES = [
  { type: 'godot', entry: { target: GODOT ?? '', ...WINDOWED } },
  { type: 'love', entry: { target: LOVE || '/usr/bin/love', ...WINDOWED } },
  { type: 'pygame', entry: { target: PYTHON || '/usr/bin/python3', ...WINDOWED }, main: 'main.py' },
  {
    type: 'web',
    entry: { target: CHROME || '/usr/bin/chromium' },
    bridge: { headless: true, viewport: { width: 640, height: 360 } },
  },
];

async function measure({ type, entry, bridge, main = '' }: (typeof ENGINES)[number]): Promise<Row> {
  if (!existsSync(entry.target)) return { cells: { What: `${type}: not measured, as it is missing` } };
  const sandbox = new Sandbox();
  const folder = join(sandbox.home, 'game');
  cpSync(fromRoot(`test/conformance/games/${type}`), folder, { recursive: true });
  sandbox.configure({
    g: { ...entry, bridge: { type, project: join(folder, main), seed: 1, frozen: true, ...bridge } },
  });

  const server = await new Server(sandbox, GABS).initialize();
  const ask = (tool: string, args: object = {}): Promise<ToolReply> =>
    server.tool(tool, { gameId: 'g', ...args });
  const stops: number[] = [];
  try {
    await ask('games_start', { timeout: 60 });
    const starts = await repeat(5, async () => {
      stops.push((await ask('games_stop')).ms);
      const { value, ms } = await ask('games_start', { timeout: 60 });
      assert.ok(value.look);
      return ms;
    });

    const captures: number[] = [];
    let frame = 0;
    const inputs = await repeat(INPUTS, async () => {
      const press = { key: 'ArrowRight', frames: HELD_FRAMES };
      const { value, ms } = await ask('games_call_tool', { tool: 'input/key', arguments: press });
      assert.ok(value.frame >= frame + HELD_FRAMES);
      frame = value.frame;
      const captured = await ask('games_call_tool', { tool: 'screen/capture' });
      assert.equal(captured.value.width, 640);
      captures.push(captured.ms);
      return ms;
    });

    const replay = await ask('games_restart', { replay: true });
    assert.deepEqual(replay.value.replayed, { frame });
    return {
      cells: {
        What: type,
        Start: showMs(median(starts)),
        Stop: showMs(median(stops)),
        'Input and look': showMs(median(inputs)),
        Capture: showMs(median(captures)),
        [`Replay of ${INPUTS} inputs`]: showMs(replay.ms),
      },
    };
  } finally {
    await ask('games_kill').catch(() => {});
    await server.close();
  }
}

/** What a caller waits for on each engine, in the small game that they all have. */
export async function engines(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const engine of ENGINES) rows.push(await measure(engine));
  return rows;
}
