import { Contender } from '../explore/contender.ts';
import { GODOT_EXAMPLE } from '../explore/games.ts';
import { EXPLORERS, type Scale, showScale, showSeconds } from '../explore/scale.ts';
import type { Row } from '../support/table.ts';

const CPU_SECONDS = 120;
const WON_SHARE = 0.8;
const GOAL = "scene != null and scene.name == 'Won'";
const NOT_WON = { tool: 'games_state', expect: "scene != 'res://scenes/won.tscn'" };

interface Try {
  hasWon: boolean;
  cpuSeconds: number;
}

/** A win counts if its scenario passes. The run ends before that is shrunk. */
async function withGoal(contender: Contender, seed: number, seconds: number): Promise<Try> {
  const { goal, cpuSeconds } = await contender.explore(seed, seconds, {
    flags: ['--goal', GOAL],
    endsAt: /^goal.*\.yaml$/,
  });
  return { hasWon: Boolean(goal?.reached && goal.file && (await contender.passes(goal.file))), cpuSeconds };
}

/** The old explorer has no --goal, so it watches the opposite as an invariant, and uses its whole budget. */
async function withInvariant(contender: Contender, seed: number, seconds: number): Promise<Try> {
  const from = contender.writeScenario({ seed: undefined, invariants: [NOT_WON] });
  const { findings, cpuSeconds } = await contender.explore(seed, seconds, { flags: ['--from', from] });
  return { hasWon: findings.some(({ kind }) => kind === 'invariant'), cpuSeconds };
}

export async function goal({
  seeds,
  seconds = CPU_SECONDS,
  explorers = [...EXPLORERS],
}: Scale): Promise<Row[]> {
  const rows: Row[] = [];
  for (const which of explorers) {
    await Contender.with(which, GODOT_EXAMPLE, async (contender) => {
      const tries: Try[] = [];
      for (const seed of seeds)
        tries.push(await (which === 'new' ? withGoal : withInvariant)(contender, seed, seconds));

      const wins = tries.filter(({ hasWon }) => hasWon).length;
      rows.push({
        cells: {
          What: `the Godot example, ${which === 'new' ? 'with only --goal' : 'with an invariant for a goal'}`,
          Explorer: contender.name,
          Won: `${wins} of ${seeds.length}`,
          'CPU used, by seed': tries
            .map(({ hasWon, cpuSeconds }) => `${showSeconds(cpuSeconds)}${hasWon ? ' (won)' : ''}`)
            .join(', '),
          Scale: showScale(seeds, seconds),
        },
        holds: which === 'new' ? wins >= WON_SHARE * seeds.length : undefined,
      });
    });
  }
  return rows;
}
