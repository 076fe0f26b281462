import { cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { deepBugs } from '../sections/explore-deep.ts';
import { goal } from '../sections/explore-goal.ts';
import { memoryOverTime } from '../sections/explore-memory.ts';
import { plantedBugs } from '../sections/explore-planted.ts';
import { reach } from '../sections/explore-reach.ts';
import { HAS_PROC } from '../support/proc.ts';
import { closeSandboxes } from '../support/sandbox.ts';
import { printTable, type Row } from '../support/table.ts';
import { EXPLORERS, FULL_SCALE, HALVES, type Scale } from './scale.ts';

const PARTS: Record<string, (scale: Scale) => Promise<Row[]>> = {
  planted: plantedBugs,
  goal,
  reach,
  deep: deepBugs,
  memory: memoryOverTime,
};

function parseSeeds(text: string): number[] {
  if (!/^\d+(,\d+)*$/.test(text)) throw new InvalidArgumentError('Write whole numbers, such as 1,2.');
  return text.split(',').map(Number);
}

function parseSeconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Write a number above 0.');
  return Number(text);
}

const program: Command = new Command('npm run bench:explorer --')
  .description('Measure the explorer beside that of release 2.1. At full scale it takes about six hours.')
  .argument('[parts...]', `${Object.keys(PARTS).join(', ')} (default: all)`)
  .option('--seeds <list>', 'with commas', parseSeeds, FULL_SCALE.seeds)
  .option('--seconds <n>', "of CPU for each run; of play for planted (default: the part's own)", parseSeconds)
  .option('--games <list>', 'only those whose names contain one of these, with commas')
  .addOption(new Option('--half <name>', 'of the deep bugs').choices(HALVES))
  .addOption(new Option('--explorer <which>', 'only this one').choices(EXPLORERS))
  .parse();

const { seeds, seconds, games, half, explorer } = program.opts();
const scale: Scale = {
  seeds,
  seconds,
  games: games?.split(','),
  halves: half ? [half] : HALVES,
  explorers: explorer && [explorer],
};
const chosen = (program.args.length > 0 ? program.args : Object.keys(PARTS)).map((name) => ({
  name,
  run: PARTS[name] ?? program.error(`There is no part "${name}".`, { exitCode: 2 }),
}));
if (!HAS_PROC) program.error('CPU time is read from /proc, so this needs Linux.', { exitCode: 2 });
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);

for (const { name, run } of chosen) {
  try {
    const rows = await run(scale);
    if (rows.length === 0) throw new Error(`--games matches no game of "${name}".`);
    printTable(name, rows);
    if (rows.some(({ holds }) => holds === false)) process.exitCode = 1;
  } catch (error) {
    console.error(`"${name}" could not be measured.`, error);
    process.exitCode = 1;
  }
  closeSandboxes();
}
