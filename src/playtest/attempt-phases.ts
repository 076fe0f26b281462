import { GabsError, toGabsError } from '../base/errors.ts';
import { mask } from '../base/secrets.ts';
import { within } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import { captureScreen } from '../calls/screen.ts';
import type { Session } from '../session/session.ts';
import type { StepOutcome } from '../steps/engine.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import type { LocatedStep } from '../steps/scenario.ts';
import { describeFailure, titleOf } from './describe.ts';
import { launch } from './games.ts';
import { keepPicture } from './pictures.ts';
import type { Attempt, Failure, Picture, StepReport } from './results.ts';
import { ScenarioSteps, type StepOptions } from './scenario-steps.ts';
import { noteFailure } from './traces.ts';

/** Gives the steps one by one, once the game is up. `yield` returns the step's outcome; a step that fails ends it. */
export type StepSource = (game: {
  agent: Agent;
  session: Session;
  signal: AbortSignal;
}) => AsyncIterator<LocatedStep, void, StepOutcome> | Iterator<LocatedStep, void, StepOutcome>;

export interface PhaseOptions extends StepOptions {
  reuse: boolean;
  signal: AbortSignal;
  /** Aborts when the user will not wait for the teardown or the grace period. */
  hurry: AbortSignal;
  /** Default: the scenario's own steps. */
  source?: StepSource;
  onStep?(index: number, title: string): void;
}

export const notRun = (step: LocatedStep): StepReport => ({
  title: titleOf(step, false),
  line: step.line,
  status: 'skipped',
  durationMs: 0,
});

/** The order of an attempt: launch, steps, last checks, teardown, stop. The first failure is the one reported. */
export class AttemptPhases {
  readonly #runner: ScenarioSteps;
  readonly #session: Session;
  #failure: Failure | undefined;

  constructor(
    private readonly scenario: ReadyScenario,
    private readonly agent: Agent,
    private readonly options: PhaseOptions,
  ) {
    this.#runner = new ScenarioSteps(scenario, agent, options);
    this.#session = agent.request.sessions.of(scenario.game);
  }

  async run(): Promise<Omit<Attempt, 'durationMs'>> {
    const { scenario, options } = this;
    const runner = this.#runner;
    let lastFrame: number | undefined;
    try {
      await this.#phase(options.signal, (signal) => this.#playSteps(signal));
      lastFrame = this.#session.recorder.frame();
      runner.reports.push(
        ...scenario.steps
          .slice(options.source ? Number.POSITIVE_INFINITY : runner.reports.length)
          .map(notRun),
      );

      for (const step of scenario.teardown)
        await this.#phase(options.hurry, (signal) => runner.run(step, signal, true));
      if (scenario.teardown.length > 0 && !this.#failure)
        await this.#phase(options.signal, (signal) => runner.checkGames(signal));
    } finally {
      const problem = await runner.judge.end(this.#failure !== undefined, options.hurry);
      await this.agent.request.sessions.leave(options.hurry);
      if (problem) await this.#fail(problem);
    }

    if (!this.#failure) await this.#phase(options.hurry, async () => runner.assertBaselinesExisted());
    for (const warning of runner.judge.warnings(this.#failure?.message)) runner.warnings.add(warning);

    return {
      steps: runner.reports,
      warnings: runner.warnings.size > 0 ? mask([...runner.warnings]) : undefined,
      failure: this.#failure,
      lastFrame,
      wroteBaseline: runner.snapshots.wroteBaseline,
    };
  }

  async #playSteps(signal: AbortSignal): Promise<void> {
    const { scenario, agent, options } = this;
    const runner = this.#runner;
    for (const warning of await launch(scenario, agent, options.reuse, signal)) runner.warnings.add(warning);
    runner.judge.track();

    const steps = options.source?.({ agent, session: this.#session, signal }) ?? scenario.steps.values();
    try {
      for (let next = await steps.next(); !next.done; ) {
        signal.throwIfAborted();
        options.onStep?.(runner.reports.length, titleOf(next.value, false));
        next = await steps.next(await runner.step(next.value, signal));
      }
    } finally {
      await steps.return?.();
    }
    await runner.finish(signal);
  }

  /** Runs `work` within the scenario's timeout, and notes its failure. */
  async #phase(parent: AbortSignal, work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    const { timeout = Number.POSITIVE_INFINITY } = this.scenario;
    const timedOut = (): GabsError =>
      new GabsError('wait_timed_out', `The scenario passed its timeout of ${timeout} s.`);
    try {
      await within(timeout * 1000, [parent], timedOut, work);
    } catch (thrown) {
      const isInterrupt = parent.aborted && !(thrown instanceof GabsError);
      await this.#fail(
        isInterrupt ? new GabsError('cancelled', 'The run was interrupted.') : toGabsError(thrown),
      );
    }
  }

  async #fail(error: GabsError): Promise<void> {
    const { place, warnings } = this.#runner;
    if (this.#failure) {
      warnings.add(`Line ${place.step?.line}: ${place.label ?? ''}${error.message}`);
      return;
    }
    const session =
      this.agent.request.sessions.all().find(({ id }) => id === error.details.gameId) ?? this.#session;
    if (place.report) place.report.status = 'failed';
    this.#failure = describeFailure(error, place, this.scenario, session);

    const { signal, keepImages } = this.options;
    const found = this.#runner.snapshots.pictures.get(error) ?? {
      screen: await captureScreen(this.agent, session, signal),
    };
    const pictures = Object.entries(found).filter(([, bytes]) => bytes) as [Picture['label'], Buffer][];
    noteFailure(session, this.#failure, pictures);
    if (pictures.length > 0)
      this.#failure.pictures = await Promise.all(
        pictures.map((picture) => keepPicture(session, ...picture, keepImages)),
      );
  }
}
