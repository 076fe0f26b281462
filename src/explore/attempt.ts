import { GabsError } from '../base/errors.ts';
import type { Agent } from '../calls/agent.ts';
import { type AttemptOptions, runAttempt } from '../playtest/attempt.ts';
import type { Run } from '../session/run.ts';
import type { Session } from '../session/session.ts';
import type { StepOutcome } from '../steps/engine.ts';
import { checkSteps } from '../steps/grammar.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import { type LocatedStep, withoutSnapshots } from '../steps/scenario.ts';
import { findTool, TOOL_NAMES } from '../tools/registry.ts';
import { type Move, PAUSE, referencesIn, stepOf, timeoutOf } from './move.ts';
import { endingSymptom, errorSymptom, type Symptom } from './symptoms.ts';
import { asWritten } from './timed.ts';

/** A game on a fresh data folder has nothing to save, and a hung one would spend the whole grace period. */
const GRACE_MS = 300;

/** How every launch of one exploration begins. */
export interface Stage {
  /** Its fixture and steps set the scene, and its invariants are watched. */
  scenario: ReadyScenario;
  options: Pick<AttemptOptions, 'config' | 'sessionOptions' | 'signal' | 'hurry'>;
}

export interface Launch {
  seed?: number;
  /** After this long, a move counts as hung. */
  patienceSeconds: number;
  /** Moves may be joined into one `input/sequence`. */
  mayJoin?: boolean;
  /** The game gets as long to quit as it would in a test. */
  mayQuitSlowly?: boolean;
}

export interface Playing {
  agent: Agent;
  session: Session;
  signal: AbortSignal;
}

/** Gives the moves. `yield` returns a move's outcome. */
export type Mover = (
  game: Playing,
) => AsyncGenerator<Move, void, StepOutcome> | Generator<Move, void, StepOutcome>;

export interface PlayedMoves {
  moves: Move[];
  symptoms: Symptom[];
  /** All that the game reported. Of those that came in one call, only the first is among the symptoms. */
  errors: Symptom[];
  /** Whether the launch ended before its moves did. */
  wasCutShort: boolean;
  /** It was the checks between the last move and the stop that failed. */
  failedAtEnd: boolean;
  /** The longest that a call took. */
  slowestSeconds: number;
  session: Session;
}

const savedName = (id: number): string => `move${id}`;

function toStep(move: Move, { patienceSeconds }: Launch): LocatedStep {
  const known = new Set(referencesIn(move).map(({ from }) => savedName(from)));
  const isLookedAfter = move.role && !move.tool.startsWith('window/');
  const source = {
    ...stepOf(isLookedAfter ? { ...move, args: { ...move.args, look: 'none' } } : move, (id) =>
      move.role && id === move.id ? undefined : savedName(id),
    ),
    ...(move.tool !== PAUSE && { timeout: timeoutOf(move, patienceSeconds) }),
  };
  const {
    steps: [step],
    problems,
  } = checkSteps([source], { findTool, toolNames: TOOL_NAMES, known });
  if (!step) throw problems[0]?.error;
  return { ...step, line: 0, expectLine: 0 };
}

/** One launch, played by the scenario runner with moves from `mover`. Throws if it fails before the first. */
export async function playMoves(
  { scenario, options }: Stage,
  launch: Launch,
  mover: Mover,
): Promise<PlayedMoves> {
  const moves: Move[] = [];
  const symptoms: Symptom[] = [];
  let game: { session: Session; run: Run | undefined } | undefined;
  const reported = new Map<string, Symptom>();
  /** The mover's own, which the runner would take for a failed step. */
  let moverFailure: unknown;
  let isFinished = false;
  let takeErrors = (): Symptom[] => [];

  // Errors are noted here, and the runner is told to go on past them.
  const attempt = await runAttempt(
    { ...scenario, seed: launch.seed, failOnErrors: false, timeout: undefined },
    {
      ...options,
      sessionOptions: { ...options.sessionOptions, ...(!launch.mayQuitSlowly && { graceMs: GRACE_MS }) },
      reuse: false,
      keepImages: false,
      updateSnapshots: false,
      async *source(playing) {
        const { session, signal } = playing;
        for (const step of withoutSnapshots(scenario.steps)) yield step;

        game = { session, run: session.run };
        let mark = session.errors.launchMark;
        takeErrors = () => {
          const { errors } = session.errors.since(mark);
          mark = session.errors.mark();
          const taken = errors.map((error) => errorSymptom(error, moves));
          for (const error of taken) if (!reported.has(error.cause)) reported.set(error.cause, error);
          return taken;
        };

        const source = mover(playing);
        const first = await Promise.resolve(source.next()).catch((error: unknown) => {
          moverFailure = error;
          throw error;
        });
        for (let next = first; !next.done; ) {
          await session.errors.collect(signal);
          // The first of several errors usually causes the rest.
          if (!game.run?.lifetime.aborted) symptoms.push(...takeErrors().slice(0, 1));
          moves.push(...(next.value.parts ?? [next.value]));
          const outcome: StepOutcome = yield toStep(next.value, launch);
          try {
            next = await source.next(outcome);
          } catch (error) {
            if (!(error instanceof GabsError || signal.aborted)) moverFailure = error;
            throw error;
          }
        }
        isFinished = true;
      },
    },
  );

  options.signal.throwIfAborted();
  const { failure, steps } = attempt;
  if (moverFailure) throw moverFailure;
  if (failure?.code === 'file_error') throw new GabsError(failure.code, failure.message);
  if (!game) {
    const message = `Nothing could be explored, since the game failed before the first move. ${failure?.message}`;
    throw new GabsError('expectation_failed', message, { outputTail: failure?.outputTail });
  }

  const { session, run } = game;
  // One that the game has outlived before is not what ended it.
  const outlived = new Set(reported.keys());
  const error = takeErrors().find(({ cause }) => !outlived.has(cause));
  const exit = run?.lifetime.aborted && !run.requested ? run.exitStatus : undefined;
  const last = failure
    ? endingSymptom(
        { failure, exit, error, result: steps.findLast(({ status }) => status === 'failed')?.result },
        moves,
      )
    : error;
  const slowestSeconds = steps.reduce((most, { durationMs }) => Math.max(most, durationMs / 1000), 0);
  return {
    moves,
    symptoms: last ? [...symptoms, last] : symptoms,
    errors: [...reported.values()],
    wasCutShort: !isFinished,
    failedAtEnd: isFinished && failure?.message.startsWith('After this step') === true,
    slowestSeconds,
    session,
  };
}

/** Plays the moves again in a fresh launch, as a scenario would have them. `atEnd` runs if all were made. */
export function replay(
  stage: Stage,
  launch: Launch,
  moves: Move[],
  atEnd?: (game: Playing) => Promise<void>,
): Promise<PlayedMoves> {
  // Hundreds of replays would push every trace that is worth keeping out. A scenario runs without coverage too.
  const sessionOptions = {
    ...stage.options.sessionOptions,
    trace: false,
    needsJournal: false,
    coverage: undefined,
  };
  return playMoves(
    { ...stage, options: { ...stage.options, sessionOptions } },
    launch,
    async function* (game) {
      for (const move of asWritten(moves, launch.mayJoin)) yield move;
      await atEnd?.(game);
    },
  );
}
