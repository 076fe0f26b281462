import { Contender, type Finding } from '../explore/contender.ts';
import { deepGames } from '../explore/games.ts';
import { EXPLORERS, isChosen, mean, type Scale, showScale, showSeconds, sum } from '../explore/scale.ts';
import type { Row } from '../support/table.ts';

const CPU_SECONDS = 120;
const FOUND_SHARE = 0.8;

interface Tally {
  explorer: string;
  game: string;
  /** On how many seeds. */
  found: number;
  others: number;
  cpuSeconds: number[];
}

/** Judged by the game's switch, and not by a message, which would tell of the held-out games. */
async function isTheBug(contender: Contender, { kind, file, reproduced }: Finding): Promise<boolean> {
  if (kind !== 'error' && kind !== 'crash') return false;
  // The budget may run out before the explorer has replayed it.
  const fails = reproduced || !(await contender.passes(file));
  return fails && contender.passes(file, { SOUND: '1' });
}

async function tally(contender: Contender, seeds: number[], seconds: number): Promise<Tally> {
  const total: Tally = {
    explorer: contender.name,
    game: contender.game.name,
    found: 0,
    others: 0,
    cpuSeconds: [],
  };
  for (const seed of seeds) {
    const { findings, cpuSeconds } = await contender.explore(seed, seconds, {
      endsAt: /^(crash|error)-.*\.yaml$/,
    });
    let hits = 0;
    for (const finding of findings) if (await isTheBug(contender, finding)) hits++;
    total.found += Math.min(hits, 1);
    total.others += findings.length - Math.min(hits, 1);
    total.cpuSeconds.push(cpuSeconds);
    console.error(
      `${total.game}, ${total.explorer}, seed ${seed}: ${hits > 0 ? 'found' : 'not found'} in ${showSeconds(cpuSeconds)}`,
    );
  }
  return total;
}

/** Bugs that lie 30 or more moves deep. A run ends at its first crash or error. */
export async function deepBugs(scale: Scale): Promise<Row[]> {
  const { seeds, seconds = CPU_SECONDS, explorers = EXPLORERS } = scale;
  const rows: Row[] = [];
  for (const half of scale.halves) {
    const games = deepGames(half).filter(({ name }) => isChosen(name, scale));
    for (const which of games.length > 0 ? explorers : []) {
      const tallies: Tally[] = [];
      for (const game of games)
        tallies.push(await Contender.with(which, game, (one) => tally(one, seeds, seconds)));

      const found = sum(tallies.map((one) => one.found));
      const tries = games.length * seeds.length;
      rows.push({
        cells: {
          What: `deep bugs, ${half}`,
          Explorer: tallies[0]?.explorer,
          Found: `${found} of ${tries}`,
          'By game': tallies.map((one) => `${one.game} ${one.found}`).join(', '),
          'Other findings': String(sum(tallies.map(({ others }) => others))),
          'CPU used, mean': showSeconds(mean(tallies.flatMap(({ cpuSeconds }) => cpuSeconds))),
          Scale: showScale(seeds, seconds),
        },
        holds: which === 'new' ? found >= FOUND_SHARE * tries : undefined,
      });
    }
  }
  return rows;
}
