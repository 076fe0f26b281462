// Judges GABS by the games' records, the disk and the process table.

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { descriptorCount, memoryMb } from '../support/proc.ts';
import type { Arena } from './arena.ts';
import { Tally } from './checks.ts';
import type { Engine } from './engines.ts';
import type { Target } from './games.ts';
import { procText } from './processes.ts';

const RECOVERY_MS = 60_000;
const START_SECONDS = 45;
/** Compiled code and lazily loaded modules add about 4 MB over the first few hundred faults. */
const WARM_AFTER_FAULTS = 250;
const HEAP_SLACK_MB = { cold: 5, warm: 2 };
/** A server keeps up to 20,000 baselines, which no soak fills. */
const BASELINE_MB = 0.0003;
const DESCRIPTOR_SLACK = 1;

export interface Footprint {
  faults: number;
  results: number;
  heapMb: number;
  residentMb: number;
  descriptors: number;
}

async function eventually(attempt: () => Promise<boolean> | boolean): Promise<boolean> {
  for (const deadline = Date.now() + RECOVERY_MS; Date.now() < deadline; await sleep(50))
    if (await attempt()) return true;
  return false;
}

export function auditFiles({ sandbox, targets: games, checks }: Arena): void {
  const config = join(sandbox.configDir, 'config.json');
  const others = games.flatMap(({ folder }) => [join(folder, 'runtime.json'), join(folder, 'bridge.json')]);

  for (const file of [config, ...others]) {
    let text: string | undefined;
    try {
      text = readFileSync(file, 'utf8');
      const value = JSON.parse(text);
      const isWhole = file === config ? games.every(({ id }) => value.games[id]) : value.gameId !== undefined;
      checks.expect('No torn file', isWhole, `${file} holds ${text}`);
    } catch (error) {
      if (file === config || text !== undefined) checks.expect('No torn file', false, `${file}: ${error}`);
    }
  }
}

/** Nothing that the faults left, such as half a replay, may spoil the next launch's. */
async function auditReplay(arena: Arena, engine: Target): Promise<void> {
  const { survivor, checks } = arena;
  await arena.ask(survivor, 'games_restart', engine, { force: true });
  await arena.ask(survivor, 'games_wait', engine, { status: 'connected', timeout: START_SECONDS });
  const played = await arena.play(survivor, engine);
  const { value } = await arena.ask(survivor, 'games_restart', engine, {
    replay: true,
    force: true,
    timeout: START_SECONDS,
  });
  const isThere = played.code === 'ok' && isDeepStrictEqual(value?.replayed, { frame: played.value?.frame });
  checks.expect('A replay comes back to the same place', isThere, JSON.stringify([played.value, value]));
}

/** Whatever state the faults left it in, a game must be playable, and then end without remains. */
async function recoverAndEnd(arena: Arena, game: Target, isReplayed: boolean): Promise<void> {
  const { survivor, checks } = arena;
  let said: unknown;

  const played = await eventually(async () => {
    const start = await arena.ask(survivor, 'games_start', game);
    await arena.ask(survivor, 'games_connect', game, { forceTakeover: true });
    const call = await arena.play(survivor, game);
    said = [start.value, call.value];
    return call.code === 'ok';
  });
  checks.expect('Every game can be played again', played, JSON.stringify(said));
  if (isReplayed) await auditReplay(arena, game);

  await eventually(async () => {
    const { code, value } = await arena.ask(survivor, 'games_kill', game);
    said = value;
    return code === 'terminated' || code === 'game_not_running';
  });
  const left = [...game.pids(), ...[join(game.folder, 'runtime.json')].filter(existsSync)];
  checks.expect('No orphan', left.length === 0, `${left.join(', ')} left after ${JSON.stringify(said)}`);
}

async function auditHelpers({ checks }: Arena, engine: Engine): Promise<void> {
  const areGone = await eventually(() => engine.helpers().length === 0);
  const left = engine.helpers().map((pid) => `${pid} ${procText(pid, 'cmdline').replaceAll('\0', ' ')}`);
  checks.expect('No display, watcher or browser left behind', areGone, left.join('\n'));
}

/** Footprints compare only when nothing runs, so this brings everything to rest first. */
export async function comeToRest(arena: Arena, faults: number, leg: number): Promise<Footprint> {
  const seeded = arena.engines.filter(({ canReplay }) => canReplay);
  const replayed = seeded[leg % seeded.length];
  await Promise.all(arena.targets.map((game) => recoverAndEnd(arena, game, game === replayed)));
  await Promise.all(arena.engines.map((engine) => auditHelpers(arena, engine)));
  await sleep(200);

  const { child, pid } = arena.survivor.server;
  const heapFile = join(arena.sandbox.home, 'heap');
  rmSync(heapFile, { force: true });
  child.kill('SIGUSR2');
  await eventually(() => existsSync(heapFile));
  return {
    faults,
    results: arena.survivorsResults,
    heapMb: Number(readFileSync(heapFile, 'utf8')) / 1e6,
    residentMb: memoryMb(pid, 'VmRSS'),
    descriptors: descriptorCount(pid),
  };
}

export function auditGrowth({ checks }: Arena, first: Footprint, now: Footprint): void {
  const slackMb =
    HEAP_SLACK_MB[first.faults < WARM_AFTER_FAULTS ? 'cold' : 'warm'] +
    (now.results - first.results) * BASELINE_MB;
  checks.expect(
    'Flat memory',
    now.heapMb <= first.heapMb + slackMb,
    `${first.heapMb} MB, then ${now.heapMb}`,
  );
  checks.expect(
    'Flat descriptor count',
    now.descriptors <= first.descriptors + DESCRIPTOR_SLACK,
    `${first.descriptors}, then ${now.descriptors}`,
  );
}

export function auditRecords({ games, calls, checks }: Arena): void {
  const runs = new Tally();
  for (const game of games) {
    const twins = game.records('twin');
    for (const copy of game.records('boot')) {
      const twin = twins.find((line) => line.startsWith(`${copy} `));
      checks.expect('No double launch', twin === undefined, `${game.id}: ${twin}`);
    }
    for (const nonce of game.records('call')) runs.add(nonce);

    const { exitCode, signalCode } = game.stranger;
    checks.expect(
      'No stranger signalled',
      (exitCode ?? signalCode) === null,
      `${game.id}'s got ${signalCode}`,
    );
  }

  for (const [nonce, count] of runs)
    checks.expect('No call run twice', count === 1, `${nonce} ran ${count} times`);

  // An agent repeats a call that failed without mayHaveRun, so a wrong answer here runs it twice as well.
  for (const { nonce, code, value } of calls) {
    if (!value || value.mayHaveRun) continue;
    const isTrue = code === 'ok' ? runs.has(nonce) && value.nonce === nonce : !runs.has(nonce);
    const story = `${nonce} ran ${runs.get(nonce) ?? 0} times and got ${JSON.stringify(value)}`;
    checks.expect('Replies tell the truth about whether a call ran', isTrue, story);
  }
}
