import { join } from 'node:path';
import { GabsError, toGabsError } from '../base/errors.ts';
import { mask } from '../base/secrets.ts';
import { within } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import type { ConfigStore } from '../config/store.ts';
import type { Session } from '../session/session.ts';
import { type SessionOptions, Sessions } from '../session/sessions.ts';
import type { StepOutcome } from '../steps/engine.ts';
import { createAgent } from '../tools/registry.ts';
import { type FreshDataDir, freshDataDir } from './data-dir.ts';
import { describeFailure, titleOf } from './describe.ts';
import { endOwnGames, launch } from './games.ts';
import { captureScreen, keepPicture } from './pictures.ts';
import { Play, type PlayOptions } from './play.ts';
import type { Attempt, Failure, Picture, StepReport } from './results.ts';
import { fixtureOf, type LocatedStep } from './scenario.ts';
import type { ReadyScenario } from './suite.ts';

const STOP_TAIL_LINES = 12;

/** Gives the steps one by one, once the game is up. `yield` returns the step's outcome; a step that fails ends it. */
export type StepSource = (game: {
  agent: Agent;
  session: Session;
  signal: AbortSignal;
}) => AsyncIterator<LocatedStep, void, StepOutcome> | Iterator<LocatedStep, void, StepOutcome>;

export interface AttemptOptions extends PlayOptions {
  config: ConfigStore;
  sessionOptions: SessionOptions;
  reuse: boolean;
  signal: AbortSignal;
  /** Aborts when the user will not wait for the teardown or the grace period. */
  hurry: AbortSignal;
  /** Default: the scenario's own steps. */
  source?: StepSource;
  onStep?(index: number, title: string): void;
}

/** Runs a scenario once, with sessions and data folders of its own, and ends whatever it started. It never throws. */
export async function runAttempt(scenario: ReadyScenario, options: AttemptOptions): Promise<Attempt> {
  const startedAt = Date.now();
  const folders = new Map<string, FreshDataDir>();
  try {
    for (const id of scenario.games)
      folders.set(id, await freshDataDir(id === scenario.game ? fixtureOf(scenario) : undefined));
    const dataDir = (id: string): string =>
      folders.get(id)?.path ?? join(folders.get(scenario.game)?.path ?? '', id);
    const sessions = new Sessions(options.config, { ...options.sessionOptions, ownGamesOnly: true, dataDir });
    const agent = createAgent(sessions, { name: 'scenario', startWait: 'full', uncapped: true });
    return { ...(await new Trial(scenario, agent, options).run()), durationMs: Date.now() - startedAt };
  } catch (thrown) {
    const { code, message } = toGabsError(thrown);
    const failure = {
      code,
      message: mask(message),
      file: scenario.file,
      line: scenario.gameLine,
      lastEvents: [],
    };
    return { durationMs: Date.now() - startedAt, steps: scenario.steps.map(notRun), failure };
  } finally {
    await Promise.all([...folders.values()].map((folder) => folder.remove()));
  }
}

const notRun = (step: LocatedStep): StepReport => ({
  title: titleOf(step, false),
  line: step.line,
  status: 'skipped',
  durationMs: 0,
});

/** The order of an attempt: launch, steps, last checks, teardown, stop. The first failure is the one reported. */
class Trial {
  readonly #play: Play;
  readonly #session: Session;
  #failure: Failure | undefined;

  constructor(
    private readonly scenario: ReadyScenario,
    private readonly agent: Agent,
    private readonly options: AttemptOptions,
  ) {
    this.#play = new Play(scenario, agent, options);
    this.#session = agent.request.sessions.of(scenario.game);
  }

  async run(): Promise<Omit<Attempt, 'durationMs'>> {
    const { scenario, options } = this;
    const play = this.#play;
    try {
      await this.#phase(options.signal, (signal) => this.#playSteps(signal));
      play.reports.push(
        ...scenario.steps.slice(options.source ? Number.POSITIVE_INFINITY : play.reports.length).map(notRun),
      );

      for (const step of scenario.teardown)
        await this.#phase(options.hurry, (signal) => play.run(step, signal, true));
      if (scenario.teardown.length > 0 && !this.#failure)
        await this.#phase(options.signal, (signal) => play.checkGames(signal));
    } finally {
      const survivor = await endOwnGames(this.agent, options.hurry);
      const problem = survivor ?? play.exits.unforeseen();
      if (problem && !this.#failure) await this.#fail(problem);
    }

    for (const { gameId, exitCode, outputTail = '' } of play.exits.failedStops()) {
      const tail = outputTail.split('\n').slice(-STOP_TAIL_LINES).join('\n');
      play.warnings.add(
        `Game "${gameId}" exited with code ${exitCode} while it was being stopped.${tail && ` Its last output:\n${tail}`}`,
      );
    }
    if (!this.#failure) await this.#phase(options.hurry, async () => play.assertBaselinesExisted());

    return {
      steps: play.reports,
      warnings: play.warnings.size > 0 ? mask([...play.warnings]) : undefined,
      failure: this.#failure,
      wroteBaseline: play.snapshots.wroteBaseline,
    };
  }

  async #playSteps(signal: AbortSignal): Promise<void> {
    const { scenario, agent, options } = this;
    const play = this.#play;
    for (const warning of await launch(scenario, agent, options.reuse, signal)) play.warnings.add(warning);
    play.begin();

    const steps = options.source?.({ agent, session: this.#session, signal }) ?? scenario.steps.values();
    try {
      for (let next = await steps.next(); !next.done; ) {
        signal.throwIfAborted();
        options.onStep?.(play.reports.length, titleOf(next.value, false));
        next = await steps.next(await play.step(next.value, signal));
      }
    } finally {
      await steps.return?.();
    }
    await play.finish(signal);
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
    const { place, warnings } = this.#play;
    if (this.#failure) {
      warnings.add(`Line ${place.step?.line}: ${place.label ?? ''}${error.message}`);
      return;
    }
    const session =
      this.agent.request.sessions.all().find(({ id }) => id === error.details.gameId) ?? this.#session;
    this.#failure = describeFailure(error, place, this.scenario, session);
    const pictures = await this.#pictures(session);
    if (pictures.length > 0) this.#failure.pictures = pictures;
  }

  async #pictures(session: Session): Promise<Picture[]> {
    const { signal, keepImages } = this.options;
    const found = this.#play.snapshots.pictures ?? {
      screen: await captureScreen(this.agent, session, signal),
    };
    const pictures: Picture[] = [];
    for (const [label, bytes] of Object.entries(found))
      if (bytes) pictures.push(await keepPicture(session, label as Picture['label'], bytes, keepImages));
    return pictures;
  }
}
