// Runs in Node for Windows, and prints the section's rows as one line of JSON.

import assert from 'node:assert/strict';
import { countProcessesUnder } from '../../scripts/windows/count-processes.ts';
import { DirectGame } from '../support/direct.ts';
import { benchSandbox, gameId, Playing } from '../support/playing.ts';
import { type Figure, interleave, median, repeat, type Trial, timed } from '../support/samples.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';
import { echo } from '../support/workloads.ts';

const TARGET = 2;
const STATUSES = 50;

async function timeRestart(playing: Playing): Promise<number> {
  const before = await echo(playing);
  return timed(async () => {
    await playing.server.tool('games_restart', { gameId });
    assert.notEqual((await echo(playing)).pid, before.pid);
  });
}

async function end(playing: Playing): Promise<void> {
  await playing.server.tool('games_kill', { gameId });
  await playing.server.close();
}

const restartRow = (what: string, floor: Figure, ours: Figure): Row => ({
  cells: {
    What: what,
    Floor: showMs(floor.ms),
    Ours: showMs(ours.ms),
    Ratio: showRatio(ours.ratio),
    Target: `≤ ${TARGET}×`,
  },
  holds: ours.ratio <= TARGET,
});

async function restarts(): Promise<Row[]> {
  const sandbox = benchSandbox();
  const playing = await Playing.start();
  let direct = await DirectGame.start(sandbox);

  const floor: Trial = () =>
    timed(async () => {
      await direct.stop();
      direct = await DirectGame.start(sandbox);
      await echo(direct);
    });
  const first: Trial = async () => {
    const fresh = await Playing.start();
    return timeRestart(fresh).finally(() => end(fresh));
  };
  const [own, later, cold] = await interleave({ rounds: 7 }, [floor, () => timeRestart(playing), first]);

  await Promise.all([direct.stop(), end(playing)]);
  return [
    restartRow('Restart a console game, and call it', own, later),
    // It also starts the program that presses Ctrl-C, which is a second Node.
    { cells: { ...restartRow("A server's first such restart", own, cold).cells, Target: undefined } },
  ];
}

async function status(): Promise<Row> {
  const playing = await Playing.idle();
  const started = countProcessesUnder(playing.server.pid);
  await playing.server.tool('games_start', { gameId });
  const before = started();
  assert(before > 0, 'The count missed the game itself.');

  const ms = median(
    await repeat(STATUSES, async () => (await playing.server.tool('games_status', { gameId })).ms),
  );
  const count = started() - before;
  await end(playing);
  return {
    cells: {
      What: `${STATUSES} statuses`,
      Ours: `${showMs(ms)} each, ${count} processes`,
      Target: 'no process',
    },
    holds: count === 0,
  };
}

console.log(JSON.stringify([...(await restarts()), await status()]));
