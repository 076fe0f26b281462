import { parseArgs } from 'node:util';
import { HAS_PROC } from '../support/proc.ts';
import { printTable } from '../support/table.ts';
import { Arena } from './arena.ts';
import { auditFiles, auditGrowth, auditRecords, comeToRest, type Footprint } from './audit.ts';
import { Tally } from './checks.ts';
import { injectFault, playALittle } from './faults.ts';
import { Random } from './random.ts';

/** Everything comes to rest after each leg, to be counted. */
const LEGS = 4;
const FAULTS_AT_ONCE = 5;
const PLAYERS = 2;
const FILE_POLL_MS = 5;
const ALLOWANCE = { legMs: 60_000, faultMs: 1000 };

function readFlags(): { seed: number; faults: number } {
  try {
    const { values } = parseArgs({
      options: { seed: { type: 'string', default: '1' }, faults: { type: 'string', default: '1000' } },
    });
    if (!/^\d+$/.test(values.seed) || !/^\d+$/.test(values.faults) || Number(values.faults) < LEGS)
      throw new Error(`Both take a whole number, and --faults at least ${LEGS}.`);
    return { seed: Number(values.seed), faults: Number(values.faults) };
  } catch (error) {
    console.error(`${(error as Error).message}\nUsage: npm run soak -- [--seed n] [--faults n]`);
    return process.exit(2);
  }
}

const { seed, faults } = readFlags();
if (!HAS_PROC) {
  console.log('The soak was not run: it needs Linux, where /proc shows what is really alive.');
  process.exit(0);
}

const arena = new Arena();
const kinds = new Tally();
const counts = { tried: 0, landed: 0, played: 0 };

async function runLeg(goal: number): Promise<void> {
  const deadline = Date.now() + ALLOWANCE.legMs + (goal - counts.landed) * ALLOWANCE.faultMs;
  const keepDoing = async (work: () => Promise<void>): Promise<void> => {
    while (counts.landed < goal && Date.now() < deadline && !arena.survivor.isEnding) await work();
  };
  const inject = async (): Promise<void> => {
    const kind = await injectFault(arena, new Random(`${seed} fault ${counts.tried++}`));
    if (!kind) return;
    kinds.add(kind);
    counts.landed++;
  };
  const play = (): Promise<void> => playALittle(arena, new Random(`${seed} play ${counts.played++}`));

  await Promise.all([...Array(FAULTS_AT_ONCE).fill(inject), ...Array(PLAYERS).fill(play)].map(keepDoing));
  arena.checks.expect('All faults landed in time', counts.landed >= goal, `${counts.landed} of ${goal}`);
}

console.log(
  `Seed ${seed}, ${faults} faults. The seed fixes each fault's choices, but not how they interleave.`,
);
const startedAt = Date.now();
const filePoll = setInterval(auditFiles, FILE_POLL_MS, arena);
let first: Footprint | undefined;

try {
  for (let leg = 1; leg <= LEGS; leg++) {
    await runLeg(Math.ceil((faults * leg) / LEGS));
    // Its crash is on record, and without it there is nothing to compare.
    if (arena.survivor.isEnding) break;
    const now = await comeToRest(arena, counts.landed);
    if (first) auditGrowth(arena, first, now);
    first ??= now;
    console.log(
      `${counts.landed} faults in ${counts.tried} tries, ${Math.round((Date.now() - startedAt) / 1000)} s. ` +
        `The surviving server: ${now.heapMb.toFixed(1)} MB live, ${now.residentMb.toFixed(0)} MB resident, ${now.descriptors} descriptors.`,
    );
  }
  await Promise.all(arena.agents.map((agent) => agent.end('EOF')));
  auditRecords(arena);
} finally {
  clearInterval(filePoll);
  arena.sandbox.close();
  for (const game of arena.games) game.kill();
}

const verdicts = arena.checks.rows();
printTable('Faults', kinds.rows('Kind'));
printTable('Answers', arena.codes.rows('Code'));
printTable('Checks', verdicts);
process.exitCode = verdicts.every(({ holds }) => holds) ? 0 : 1;
