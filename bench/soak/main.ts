import { parseArgs } from 'node:util';
import { HAS_PROC } from '../support/proc.ts';
import { printTable } from '../support/table.ts';
import { Arena } from './arena.ts';
import { auditFiles, auditGrowth, auditRecords, comeToRest, type Footprint } from './audit.ts';
import { Tally } from './checks.ts';
import { injectFault, playALittle } from './faults.ts';
import { killAll } from './processes.ts';
import { Random } from './random.ts';

/** Everything comes to rest after each leg, to be counted. */
const LEGS = 4;
const FAULTS_AT_ONCE = 5;
const PLAYERS = 2;
const FILE_POLL_MS = 5;
const ALLOWANCE = { legMs: 60_000, faultMs: 1000 };

const USAGE = 'Usage: npm run soak -- [--seed n] [--faults n] [--minutes n] [--engines]';

function readFlags(): { seed: number; faults: number; minutes: number; godot?: string } {
  try {
    const { values } = parseArgs({
      options: {
        seed: { type: 'string', default: '1' },
        faults: { type: 'string', default: '1000' },
        minutes: { type: 'string', default: '0' },
        engines: { type: 'boolean' },
      },
    });
    const { seed, faults, minutes, engines } = values;
    if (![seed, faults, minutes].every((text) => /^\d+$/.test(text)) || Number(faults) < LEGS)
      throw new Error(`Each n is a whole number, and --faults at least ${LEGS}.`);
    const godot = engines ? process.env.GODOT : undefined;
    if (engines && !godot)
      throw new Error(
        '--engines needs love, Xvfb, Chromium and pygame, and GODOT set, as to what .ci/install-unstable godot prints.',
      );
    return { seed: Number(seed), faults: Number(faults), minutes: Number(minutes), godot };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return process.exit(2);
  }
}

const { seed, faults, minutes, godot } = readFlags();
if (!HAS_PROC) {
  console.log('The soak was not run: it needs Linux, where /proc shows what is really alive.');
  process.exit(0);
}

const arena = new Arena(godot);
// An engine does not end when its folder goes, as the other games do.
process.on('exit', () => {
  for (const game of [...arena.targets, arena.crowd.game]) game.kill();
  for (const engine of arena.engines) killAll(engine.helpers(), 'SIGTERM');
});
const kinds = new Tally();
const counts = { tried: 0, landed: 0, played: 0 };

async function runLeg(leg: number): Promise<void> {
  const goal = Math.ceil((faults * leg) / LEGS);
  const deadline = minutes
    ? startedAt + (minutes * 60_000 * leg) / LEGS
    : Date.now() + ALLOWANCE.legMs + (goal - counts.landed) * ALLOWANCE.faultMs;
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
  // Under --minutes, a later leg may make up for a slow one.
  if (!minutes || leg === LEGS)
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
    await runLeg(leg);
    // Its crash is on record, and without it there is nothing to compare.
    if (arena.survivor.isEnding) break;
    const now = await comeToRest(arena, counts.landed, leg);
    if (first) auditGrowth(arena, first, now);
    first ??= now;
    console.log(
      `${counts.landed} faults in ${counts.tried} tries, ${Math.round((Date.now() - startedAt) / 1000)} s. ` +
        `The surviving server: ${now.heapMb.toFixed(1)} MB live, ${now.residentMb.toFixed(0)} MB resident, ${now.descriptors} descriptors.`,
    );
  }
  await Promise.all([...arena.agents.map((agent) => agent.end('EOF')), arena.crowd.end()]);
  auditRecords(arena);
} finally {
  clearInterval(filePoll);
  arena.sandbox.close();
}

const verdicts = arena.checks.rows(arena.engines.length > 0);
printTable('Faults', kinds.rows('Kind'));
printTable('Answers', arena.codes.rows('Code'));
printTable('Checks', verdicts);
process.exitCode = verdicts.every(({ holds }) => holds) ? 0 : 1;
