import assert from 'node:assert/strict';
import { once } from 'node:events';
import { DirectGame } from '../support/direct.ts';
import { benchSandbox, gameId, Playing } from '../support/playing.ts';
import { type Figure, interleave, median, repeat, type Trial, timed } from '../support/samples.ts';
import { type Command, GABS, Sandbox } from '../support/sandbox.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';
import { echo, spawnToToolList } from '../support/workloads.ts';

const CALLS_PER_ROUND = 100;
const SLOW_MS = 100;

function row(what: string, floorIs: string, target: number, [floor, ours, peer]: Figure[]): Row {
  assert(floor && ours);
  return {
    cells: {
      What: what,
      'The floor is': floorIs,
      Floor: showMs(floor.ms),
      Ours: showMs(ours.ms),
      Ratio: showRatio(ours.ratio),
      Peer: peer && `${showMs(peer.ms)}, ${showRatio(peer.ratio)}`,
      Target: `≤ ${target}×`,
    },
    holds: ours.ratio <= target,
  };
}

async function oneCall(direct: DirectGame, servers: Playing[]): Promise<Row> {
  const trials = [direct, ...servers].map(
    (game): Trial =>
      async () =>
        median(await repeat(CALLS_PER_ROUND, async () => (await echo(game)).ms)),
  );
  return row('One tool call', 'a direct socket', 8, await interleave({ rounds: 30, warmUps: 5 }, trials));
}

async function relaunch(sandbox: Sandbox, servers: Playing[]): Promise<Row> {
  const floor: Trial = () =>
    timed(async () => {
      const game = await DirectGame.start(sandbox);
      await echo(game);
      await game.stop();
    });
  const trials = servers.map(
    (playing): Trial =>
      async () => {
        const before = await echo(playing);
        return timed(async () => {
          await playing.server.tool('games_stop', { gameId });
          await playing.server.tool('games_start', { gameId });
          assert.notEqual((await echo(playing)).pid, before.pid);
        });
      },
  );
  const figures = await interleave({ rounds: 15 }, [floor, ...trials]);
  return row('Stop, start and first call', 'spawn, call, end', 1.5, figures);
}

async function slowCalls(direct: DirectGame, servers: Playing[]): Promise<Row> {
  const atOnce =
    (game: DirectGame | Playing, count: number): Trial =>
    () =>
      timed(() =>
        Promise.all(
          Array.from({ length: count }, async (_, n) =>
            assert.equal((await game.call('bench/slow', { n, ms: SLOW_MS })).value.n, n),
          ),
        ),
      );
  const figures = await interleave({ rounds: 7 }, [
    atOnce(direct, 1),
    ...servers.map((one) => atOnce(one, 16)),
  ]);
  return row('16 slow calls at once', 'one, direct', 1.5, figures);
}

async function startUp(sandbox: Sandbox, programs: Command[]): Promise<Row> {
  const floor: Trial = () =>
    timed(async () => assert.equal((await once(sandbox.spawn([process.execPath, '-e', '0']), 'exit'))[0], 0));
  const trials = programs.map((program): Trial => {
    const own = benchSandbox();
    return () => spawnToToolList(own, program);
  });
  return row('Spawn to tools/list', 'node -e 0', 7, await interleave({ rounds: 15 }, [floor, ...trials]));
}

export async function speed(peer?: Command): Promise<Row[]> {
  const programs = peer ? [GABS, peer] : [GABS];
  const sandbox = new Sandbox();
  const direct = await DirectGame.start(sandbox);
  const servers: Playing[] = [];
  for (const program of programs) servers.push(await Playing.start(program));

  return [
    await oneCall(direct, servers),
    await relaunch(sandbox, servers),
    await slowCalls(direct, servers),
    await startUp(sandbox, programs),
  ];
}
