import { once } from 'node:events';
import { watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { GABS } from '../support/sandbox.ts';
import type { Agent, Answer, Ending } from './agent.ts';
import type { Arena } from './arena.ts';
import type { Game, Target } from './games.ts';
import type { Random } from './random.ts';

interface Turn<G extends Target = Target> {
  arena: Arena;
  random: Random;
  game: G;
  agent: Agent;
  /** How many times longer this game takes to start, by which the timing of a fault is stretched. */
  pace: number;
}

/** Resolves to whether it landed: stopping a game that is not running is no fault, and is not counted. */
type Fault<G extends Target = Target> = (turn: Turn<G>) => Promise<boolean>;

const LIFECYCLE = ['games_start', 'games_stop', 'games_restart', 'games_kill'];

async function ensureRunning({ arena, agent, game }: Turn): Promise<void> {
  if (game.pids().length === 0) await arena.ask(agent, 'games_start', game);
}

/** Kills are aimed at writes, which random timing would hardly ever hit. */
async function afterChanges(folder: string, count: number, atMostMs: number): Promise<void> {
  let left = count;
  await new Promise<void>((resolve) => {
    const done = (): void => {
      watcher.close();
      clearTimeout(timer);
      resolve();
    };
    const watcher = watch(folder, () => --left === 0 && done());
    const timer = setTimeout(done, atMostMs);
  });
}

function anyRequest({ arena, random, game }: Turn, agent: Agent, cancelAfterMs?: number): Promise<Answer> {
  return random.below(3) === 0
    ? arena.play(agent, game, 200, cancelAfterMs)
    : arena.ask(agent, random.pick(LIFECYCLE), game, {}, cancelAfterMs);
}

const onRunningGame =
  (tool: string, args: object, landed: (answer: Answer) => boolean): Fault =>
  async (turn) => {
    await ensureRunning(turn);
    const { arena, agent, game } = turn;
    const [answer] = await Promise.all([
      sleep(turn.random.below(20)).then(() => arena.ask(agent, tool, game, args)),
      arena.play(arena.ownerOf(game), game, 50),
    ]);
    return landed(answer);
  };

const inMidCall =
  (misbehave: string, maxAmount = 1): Fault<Game> =>
  async (turn) => {
    const { arena, game, random } = turn;
    await ensureRunning(turn);
    const { nonce } = await arena.call(arena.ownerOf(game), game, {
      misbehave,
      amount: random.below(maxAmount),
    });
    return game.records('fault').includes(nonce);
  };

const endServer =
  (endings: Ending[]): Fault =>
  async (turn) => {
    const { arena, random, game } = turn;
    const victim = random.pick(arena.mortals);
    await arena.ask(victim, 'games_status', game);
    const request = anyRequest(turn, victim);
    await afterChanges(game.folder, 1 + random.below(30), 150 * turn.pace);
    const [landed] = await Promise.all([arena.replace(victim, random.pick(endings)), request]);
    return landed;
  };

const racingStarts: Fault = async ({ arena, agent, game }) => {
  await arena.ask(agent, 'games_kill', game);
  const answers = await Promise.all(arena.agents.map((one) => arena.ask(one, 'games_start', game)));
  return answers.some(({ value }) => value?.processStarted);
};

const killGame: Fault = async (turn) => {
  const { arena, random, game } = turn;
  const request = game.pids().length > 0 ? anyRequest(turn, arena.ownerOf(game)) : ensureRunning(turn);
  await sleep(random.below(150 * turn.pace));
  const landed = game.kill();
  await request;
  return landed;
};

const cancel: Fault = async (turn) =>
  (await anyRequest(turn, turn.arena.ownerOf(turn.game), turn.random.below(60 * turn.pace))).code ===
  '(cancelled)';

/** It meets another request, or is cancelled, or its server is killed. */
const upsetReplay: Fault = async (turn) => {
  const { arena, random, game, agent } = turn;
  const victim = random.pick(arena.mortals);
  await ensureRunning(turn);
  await arena.ask(victim, 'games_connect', game, { forceTakeover: true });
  const { code } = await arena.play(victim, game);

  const [upset, afterMs] = [random.below(3), random.below(150 * turn.pace)];
  await Promise.all([
    arena.ask(victim, 'games_restart', game, { replay: true }, upset === 0 ? afterMs : undefined),
    upset === 1 && sleep(afterMs).then(() => anyRequest(turn, agent)),
    upset === 2 && sleep(afterMs).then(() => arena.replace(victim, 'SIGKILL')),
  ]);
  return code === 'ok';
};

const nameStranger: Fault<Game> = async ({ arena, agent, game, random }) => {
  const tool = random.pick(['games_stop', 'games_kill']);
  return (await arena.ask(agent, tool, game, { pid: game.stranger.pid })).code === 'invalid_argument';
};

const killConfigEdit: Fault = async ({ arena: { sandbox }, random }) => {
  const add = ['games', 'add', `extra${random.below(1e9)}`, '--target', process.execPath];
  const child = sandbox.spawn([...GABS, ...add, '--configDir', sandbox.configDir]);
  const exit = once(child, 'exit');
  await afterChanges(sandbox.configDir, 1 + random.below(6), 2000);
  child.kill('SIGKILL');
  return (await exit)[1] === 'SIGKILL';
};

const hasEnded = ({ code }: Answer): boolean => ['terminated', 'action_succeeded_running'].includes(code);

type Card<G extends Target> = [kind: string, weight: number, fault: Fault<G>];

const OF_ANY_GAME: Card<Target>[] = [
  ['three starts at once', 3, racingStarts],
  ['stop', 3, onRunningGame('games_stop', {}, hasEnded)],
  ['kill', 2, onRunningGame('games_kill', {}, hasEnded)],
  [
    'restart',
    3,
    onRunningGame('games_restart', { force: true }, ({ value }) => value?.processStarted === true),
  ],
  [
    'takeover',
    5,
    onRunningGame('games_connect', { forceTakeover: true }, ({ value }) => !!value?.previousPID),
  ],
  ['cancellation', 5, cancel],
  ['SIGKILL of a game', 3, killGame],
  ['SIGKILL of a server', 3, endServer(['SIGKILL'])],
  ['SIGTERM or EOF to a server', 1, endServer(['SIGTERM', 'EOF'])],
];
const OF_RECORDING_GAMES: Card<Game>[] = [
  ['SIGKILL of a config edit', 1, killConfigEdit],
  ['crash in mid-call', 2, inMidCall('crash')],
  ['mod reload', 4, inMidCall('reload', 300)],
  ['frozen game', 2, inMidCall('freeze', 1500)],
  ['call never answered', 2, inMidCall('swallow')],
  ['garbled frame', 5, inMidCall('garble', 1000)],
  ["stop by a stranger's pid", 1, nameStranger],
];

const deckOf = <T extends [string, number, unknown]>(cards: T[]): T[] =>
  cards.flatMap((card) => Array.from({ length: card[1] }, () => card));
const DECK = deckOf([...OF_ANY_GAME, ...OF_RECORDING_GAMES]);
const ENGINE_DECK = deckOf(OF_ANY_GAME);

/** Of a hundred tries. Engines are slow to start. */
const SHARE = { engines: 4, crowd: 15 };
const ENGINE_PACE = 10;
const ONE_IN_THESE_IS_A_REPLAY = 4;

async function upsetEngine(arena: Arena, random: Random): Promise<string | undefined> {
  const [game, agent] = [random.pick(arena.engines), random.pick(arena.agents)];
  const isReplay = game.canReplay && random.below(ONE_IN_THESE_IS_A_REPLAY) === 0;
  const fault = isReplay ? upsetReplay : random.pick(ENGINE_DECK)[2];
  const landed = await fault({ arena, random, game, agent, pace: ENGINE_PACE });
  const pids = game.pids();
  arena.checks.expect('No engine runs twice', pids.length <= 1, `${game.id}: ${pids.join(', ')}`);
  const kind = isReplay ? 'upset replay' : 'start, stop, kill, takeover or cancellation';
  return landed ? `${kind}: ${game.id}` : undefined;
}

async function upsetCrowd({ crowd }: Arena, random: Random): Promise<string> {
  const upset = (['restart', 'newcomer', 'newcomer'] as const)[random.below(12)];
  await crowd.round(random, upset);
  return `cancellations among several callers${upset ? `, after a ${upset}` : ''}`;
}

/** Resolves to the kind of fault, if it landed. */
export async function injectFault(arena: Arena, random: Random): Promise<string | undefined> {
  const lot = random.below(100);
  if (lot < SHARE.engines && arena.engines.length > 0) return upsetEngine(arena, random);
  if (lot >= 100 - SHARE.crowd && !arena.crowd.isInRound) return upsetCrowd(arena, random);

  const [kind, , fault] = random.pick(DECK);
  const [game, agent] = [random.pick(arena.games), random.pick(arena.agents)];
  return (await fault({ arena, random, game, agent, pace: 1 })) ? kind : undefined;
}

/** Ordinary use, for the faults to interrupt. */
export async function playALittle(arena: Arena, random: Random): Promise<void> {
  const [game, anyone] = [random.pick(arena.games), random.pick(arena.agents)];
  if (random.below(4) === 0)
    await arena.ask(anyone, random.pick(['games_status', 'games_logs', 'games_events']), game);
  else await arena.call(random.below(4) === 0 ? anyone : arena.ownerOf(game), game, { ms: random.below(30) });
  await sleep(20);
}
