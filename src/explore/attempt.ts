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
}

/** Gives the moves. `yield` returns a move's outcome. */
export type Mover = (game: {
  agent: Agent;
  session: Session;
  signal: AbortSignal;
}) => AsyncGenerator<Move, void, StepOutcome> | Generator<Move, void, StepOutcome>;

export interface PlayedMoves {
  moves: Move[];
  symptoms: Symptom[];
  /** Whether the launch ended before its moves did. */
  wasCutShort: boolean;
  session: Session;
}

const savedName = (id: number): string => `move${id}`;

function toStep(move: Move, { patienceSeconds }: Launch): LocatedStep {
  const known = new Set(referencesIn(move).map(({ from }) => savedName(from)));
  const source = {
    ...stepOf(move, savedName),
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
  let setUpFailure: unknown;
  let isFinished = false;
  let takeErrors = (): Symptom[] => [];

  // Errors are noted here, and the runner is told to go on past them.
  const attempt = await runAttempt(
    { ...scenario, seed: launch.seed, failOnErrors: false, timeout: undefined },
    {
      ...options,
      sessionOptions: { ...options.sessionOptions, graceMs: GRACE_MS },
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
          return errors.map((error) => errorSymptom(error, moves));
        };

        const source = mover(playing);
        const first = await Promise.resolve(source.next()).catch((error: unknown) => {
          setUpFailure = error;
          throw error;
        });
        for (let next = first; !next.done; ) {
          await session.errors.collect(signal);
          // The first of several errors usually causes the rest.
          if (!game.run?.lifetime.aborted) symptoms.push(...takeErrors().slice(0, 1));
          moves.push(next.value);
          next = await source.next(yield toStep(next.value, launch));
        }
        isFinished = true;
      },
    },
  );

  options.signal.throwIfAborted();
  const { failure, steps } = attempt;
  if (setUpFailure) throw setUpFailure;
  if (failure?.code === 'file_error') throw new GabsError(failure.code, failure.message);
  if (!game) {
    const message = `Nothing could be explored, since the game failed before the first move. ${failure?.message}`;
    throw new GabsError('expectation_failed', message, { outputTail: failure?.outputTail });
  }

  const { session, run } = game;
  const [error] = takeErrors();
  const exit = run?.lifetime.aborted && !run.requested ? run.exitStatus : undefined;
  const last = failure
    ? endingSymptom(
        { failure, exit, error, result: steps.findLast(({ status }) => status === 'failed')?.result },
        moves,
      )
    : error;
  return { moves, symptoms: last ? [...symptoms, last] : symptoms, wasCutShort: !isFinished, session };
}

/** Plays the moves again in a fresh launch, and says how the symptom then showed, if it did. */
export async function replay(
  stage: Stage,
  launch: Launch,
  moves: Move[],
  { cause }: Symptom,
): Promise<Symptom | undefined> {
  // Hundreds of replays would push every trace that is worth keeping out.
  const options = { ...stage.options, sessionOptions: { ...stage.options.sessionOptions, trace: false } };
  const { symptoms } = await playMoves({ ...stage, options }, launch, function* () {
    for (const move of moves) yield move;
  });
  return symptoms.find((symptom) => symptom.cause === cause);
}
