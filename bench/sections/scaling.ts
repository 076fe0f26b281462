import assert from 'node:assert/strict';
import { benchSandbox, gameId, Playing } from '../support/playing.ts';
import { interleave, median, repeat, type Trial, timed } from '../support/samples.ts';
import { closeSandboxes, GABS } from '../support/sandbox.ts';
import { type Row, showCount, showMs, showRatio } from '../support/table.ts';
import {
  accountForFlood,
  bigResult,
  echo,
  flood,
  Picture,
  SHAPES,
  type Shape,
  spawnToToolList,
} from '../support/workloads.ts';

const GROWTH = 10;
/** Exactly linear work would miss a target of 10 on every other run. Quadratic work gives 100. */
const TARGET = 12;

interface Case {
  what: string;
  usual: number;
  rounds: number;
  prepare(size: number): Promise<Trial>;
}

const result = (shape: Shape): Case => ({
  what: `MB in a result, ${SHAPES[shape]}`,
  usual: 4,
  rounds: 5,
  async prepare(mb) {
    const playing = await Playing.start();
    return () => bigResult(playing, shape, mb * 1e6);
  },
});

const CASES: Case[] = [
  {
    what: 'Tools: restart and first search',
    usual: 200,
    rounds: 7,
    async prepare(tools) {
      const { server } = await Playing.start(GABS, { tools });
      return () =>
        timed(async () => {
          await server.tool('games_restart', { gameId });
          const { value } = await server.tool('games_tool_names', {
            gameId,
            query: 'unit order',
            brief: true,
          });
          assert.equal(value.availableTotal, tools);
          assert.match(value.tools[0].name, /unit.order$/);
        });
    },
  },
  {
    what: 'Tools: one call',
    usual: 200,
    rounds: 9,
    async prepare(tools) {
      const playing = await Playing.start(GABS, { tools });
      return async () => median(await repeat(100, async () => (await echo(playing)).ms));
    },
  },
  result('string'),
  result('objects'),
  {
    what: 'Units in a delta, 4% changing',
    usual: 2000,
    rounds: 15,
    async prepare(units) {
      const playing = await Playing.start(GABS, { units });
      const picture = new Picture();
      const shaping = { delta: true, maxBytes: 0 };
      assert.equal(picture.apply((await playing.call('world/look', {}, shaping)).value), units);
      return async () => {
        await playing.call('world/advance');
        const { value, ms } = await playing.call('world/look', {}, shaping);
        assert.equal(picture.apply(value), units * 0.04);
        return ms;
      };
    },
  },
  {
    what: 'Events in a flood',
    usual: 20_000,
    rounds: 3,
    async prepare(count) {
      const playing = await Playing.start();
      return async () => {
        const { ms } = await flood(playing, count);
        await accountForFlood(playing, count);
        return ms;
      };
    },
  },
  {
    what: 'Configured games: spawn to tools/list',
    usual: 20,
    rounds: 5,
    async prepare(games) {
      const sandbox = benchSandbox({ games });
      return () => spawnToToolList(sandbox, GABS);
    },
  },
  {
    what: 'Configured games: games_list',
    usual: 20,
    rounds: 25,
    async prepare(games) {
      const { server } = await Playing.start(GABS, { games });
      return async () => {
        const { value, ms } = await server.tool('games_list');
        assert.equal(value.count, games);
        return ms;
      };
    },
  },
];

export async function scaling(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { what, usual, rounds, prepare } of CASES) {
    const [small, large] = await interleave({ rounds }, [
      await prepare(usual),
      await prepare(usual * GROWTH),
    ]);
    closeSandboxes();
    rows.push({
      cells: {
        What: what,
        Sizes: `${showCount(usual)} and ${showCount(usual * GROWTH)}`,
        Usual: showMs(small.ms),
        'Ten times': showMs(large.ms),
        Ratio: showRatio(large.ratio),
        Target: `≤ ${TARGET}×`,
      },
      holds: large.ratio <= TARGET,
    });
  }
  return rows;
}
