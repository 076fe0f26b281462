import assert from 'node:assert/strict';
import { Contender } from '../explore/contender.ts';
import { MR_RESCUE, REAL_GAMES } from '../explore/games.ts';
import { isChosen, type Scale, showScale, showSeconds } from '../explore/scale.ts';
import { memoryMb } from '../support/proc.ts';
import { median } from '../support/samples.ts';
import { type Row, showRatio } from '../support/table.ts';

const CPU_SECONDS = 3600;
/** Of the last quarter to the second. In the first, the heap is still growing to its working size. */
const GROWTH = 1.1;

/** The resident memory of the GABS process through one long run, on the first seed. */
export async function memoryOverTime(scale: Scale): Promise<Row[]> {
  const { seconds = CPU_SECONDS, explorers = ['new'] } = scale;
  const seed = scale.seeds[0] as number;
  const games = scale.games ? REAL_GAMES.filter(({ name }) => isChosen(name, scale)) : [MR_RESCUE];
  const rows: Row[] = [];
  for (const game of games) {
    for (const which of explorers) {
      await Contender.with(which, game, async (contender) => {
        const quarters: number[][] = [[], [], [], []];
        const { cpuSeconds } = await contender.explore(seed, seconds, {
          onSample: (pid, used) => quarters[Math.floor((4 * used) / seconds)]?.push(memoryMb(pid, 'VmRSS')),
        });
        assert(
          quarters.every(({ length }) => length > 0),
          `The run ended after ${showSeconds(cpuSeconds)} of CPU.`,
        );

        const medians = quarters.map(median);
        const growth = (medians[3] as number) / (medians[1] as number);
        rows.push({
          cells: {
            What: `memory of GABS, on ${game.name}`,
            Explorer: contender.name,
            'Median of each quarter': `${medians.map(Math.round).join(', ')} MB`,
            'Last, to the second': showRatio(growth),
            'CPU used': showSeconds(cpuSeconds),
            Scale: showScale([seed], seconds),
          },
          holds: which === 'new' ? growth <= GROWTH : undefined,
        });
      });
    }
  }
  return rows;
}
