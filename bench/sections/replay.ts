import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { interleave, median, repeat, timed } from '../support/samples.ts';
import { fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { type Json, Server } from '../support/server.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';

/** Ten minutes. */
const FRAMES = 36_000;
const INPUTS = 1000;
const HELD_FRAMES = 6;
const TIMEOUT = 600;

type Call = (tool: string, args?: object) => Promise<Json>;

const callsOf =
  (server: Server): Call =>
  async (tool, args = {}) => {
    const isOwn = tool.startsWith('games_');
    const given = isOwn ? args : { tool, arguments: args, timeout: TIMEOUT };
    return (await server.tool(isOwn ? tool : 'games_call_tool', { gameId: 'g', ...given })).value;
  };

/** It walks to and fro at the start of the level, and stands still between the steps. */
async function playFor(call: Call, times: number): Promise<void> {
  await call('games_restart');
  for (let input = 0; input < times * INPUTS; input++) {
    await call('input/key', {
      key: input % 2 ? 'ArrowLeft' : 'ArrowRight',
      frames: HELD_FRAMES,
      look: 'none',
    });
    await call('time/step', { frames: FRAMES / INPUTS - HELD_FRAMES, look: 'none' });
  }
}

const stepAll = (call: Call): Promise<Json> => call('time/step', { frames: FRAMES, look: 'none' });

const replayOf =
  (call: Call, times: number): (() => Promise<number>) =>
  () =>
    timed(async () =>
      assert.deepEqual((await call('games_restart', { replay: true })).replayed, { frame: times * FRAMES }),
    );

const row = (What: string, ratio: number, floorMs: number, target: number): Row => ({
  cells: { What, Ours: showRatio(ratio), Floor: showMs(floorMs), Target: `≤ ${target}×` },
  holds: ratio <= target,
});

/** Each `start` gives a server with the first level of the Godot example, on the engine that GODOT names. */
async function inFirstLevel(
  measure: (start: (settings?: object) => Promise<Call>) => Promise<Row[]>,
): Promise<Row[]> {
  const target = process.env.GODOT;
  if (!target) return [{ cells: { What: 'Not measured: set GODOT' } }];

  const servers: Server[] = [];
  async function start(settings: object = {}): Promise<Call> {
    const sandbox = new Sandbox();
    const project = join(sandbox.home, 'game');
    cpSync(fromRoot('examples/godot'), project, { recursive: true });
    const bridge = {
      type: 'godot',
      project,
      scene: 'res://scenes/meadow.tscn',
      seed: 1,
      frozen: true,
      headless: true,
    };
    sandbox.configure({ g: { target, bridge } }, settings);
    servers.push(await new Server(sandbox, GABS).initialize());
    const call = callsOf(servers.at(-1) as Server);
    await call('games_start', { timeout: TIMEOUT });
    await call('games_wait', { status: 'connected', timeout: TIMEOUT });
    return call;
  }

  try {
    return await measure(start);
  } finally {
    for (const server of servers) {
      await server.tool('games_kill', { gameId: 'g' }).catch(() => {});
      await server.close();
    }
  }
}

export const replay = (): Promise<Row[]> =>
  inFirstLevel(async (start) => {
    const [played, recorded, bare] = [await start(), await start(), await start({ trace: false })];
    const stepping = (call: Call) => async (): Promise<number> => {
      await call('games_restart');
      return timed(() => stepAll(call));
    };
    const [plain, withRecord] = await interleave({ rounds: 5 }, [stepping(bare), stepping(recorded)]);

    await playFor(played, 1);
    const restartAndStep = (): Promise<number> =>
      timed(() => recorded('games_restart').then(() => stepAll(recorded)));
    const [floor, usual] = await interleave({ rounds: 3 }, [restartAndStep, replayOf(played, 1)]);
    return [
      row(
        'Replaying ten minutes with 1,000 inputs, against a restart and one step',
        usual.ratio,
        floor.ms,
        1.5,
      ),
      row('Stepping with the record and the fingerprint, against none', withRecord.ratio, plain.ms, 1.1),
    ];
  });

export const longReplay = (): Promise<Row[]> =>
  inFirstLevel(async (start) => {
    const call = await start();
    await playFor(call, 1);
    const usual = median(await repeat(3, replayOf(call, 1)));
    await playFor(call, 10);
    return [row('Replaying ten times the play', (await replayOf(call, 10)()) / usual, usual, 12)];
  });
