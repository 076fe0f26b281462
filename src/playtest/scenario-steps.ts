import { GabsError } from '../base/errors.ts';
import { mask } from '../base/secrets.ts';
import type { Agent } from '../calls/agent.ts';
import type { Session } from '../session/session.ts';
import { scaleImages } from '../shape/scale-images.ts';
import { type StepOutcome, StepRunner } from '../steps/engine.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import type { LocatedStep } from '../steps/scenario.ts';
import { brief, briefEvents, type Place, titleOf } from './describe.ts';
import { lifecycleProblem } from './games.ts';
import { Judge } from './judge/judge.ts';
import type { StepReport } from './results.ts';
import { SnapshotSteps } from './snapshot-steps.ts';

const EVENTS_PER_STEP = 20;
const RESULT_BYTES = 4000;

export interface StepOptions {
  /** Hold each step's pictures, for the HTML report. */
  keepImages: boolean;
  updateSnapshots: boolean;
}

const readsEvents = ({ tool = '' }: LocatedStep): boolean => /^games[._]events$/.test(tool);

function raise(problem: GabsError | undefined): void {
  if (problem) throw problem;
}

/** The steps of one attempt, and every check that goes with them. A check that fails throws. */
export class ScenarioSteps {
  readonly reports: StepReport[] = [];
  readonly warnings = new Set<string>();
  readonly judge: Judge;
  readonly snapshots: SnapshotSteps;
  /** Where a failure would be reported now. */
  place: Place = {};

  readonly #runner: StepRunner;
  readonly #session: Session;
  readonly #checked = new Set<LocatedStep>();
  #missingBaseline: { error: GabsError; step: LocatedStep } | undefined;

  constructor(
    private readonly scenario: ReadyScenario,
    agent: Agent,
    private readonly options: StepOptions,
  ) {
    const { sessions } = agent.request;
    this.#session = sessions.of(scenario.game);
    this.#runner = new StepRunner(agent.request, scenario.game, scenario.env);
    this.judge = new Judge(agent, scenario.games, scenario.failOnErrors, scenario.ignoreErrors);
    this.snapshots = new SnapshotSteps(scenario.file, options.updateSnapshots);
  }

  /** Runs a step and then the invariants. */
  async step(step: LocatedStep, signal: AbortSignal): Promise<StepOutcome> {
    raise(await this.judge.before(step, signal));
    const outcome = await this.run(step, signal);
    raise(this.judge.hangUp(this.scenario.invariants) ?? (await this.judge.errors(signal)));
    await this.#checkInvariants(
      this.scenario.invariants,
      `after step ${this.reports.length} (line ${step.line})`,
      signal,
    );
    return outcome;
  }

  /** Runs a step alone, and reports on it. */
  async run(step: LocatedStep, signal: AbortSignal, teardown?: true): Promise<StepOutcome> {
    this.place = { step, label: teardown && 'The teardown failed. ' };
    const { events: log } = this.#session;
    const [began, cursor] = [performance.now(), log.last];
    const outcome = await this.#runner.run(step, signal);
    const { result } = outcome;
    outcome.settle(true);

    const events = briefEvents(log.recent(EVENTS_PER_STEP, cursor), 500);
    const report: StepReport = {
      title: titleOf(step, true),
      line: step.line,
      status: 'failed',
      durationMs: Math.round((performance.now() - began) * 10) / 10,
      teardown,
      result: brief(result.value, RESULT_BYTES),
      events: events.length > 0 ? events : undefined,
      moreEvents: log.last - cursor - events.length || undefined,
    };
    this.reports.push(report);
    this.place.report = report;
    const error = outcome.error ?? (result.failure ? undefined : lifecycleProblem(step, result.seen));
    if (error) this.judge.track();
    else this.judge.after(step, outcome.gameId);

    const scaled =
      this.options.keepImages && result.images?.length ? await scaleImages(result.images) : undefined;
    const warnings = [...(result.warnings ?? []), ...(scaled?.warnings ?? [])];
    try {
      if (error) throw error;
      const { warning, missing } =
        step.snapshot && !outcome.isWaived ? await this.snapshots.check(step.snapshot, result.images) : {};
      if (warning) warnings.push(warning);
      if (missing && this.#missingBaseline) warnings.push(missing.message);
      if (missing) this.#missingBaseline ??= { error: missing, step };
      else report.status = 'passed';
      return outcome;
    } finally {
      Object.assign(report, {
        images: scaled?.images,
        warnings: warnings.length > 0 ? mask(warnings) : undefined,
      });
    }
  }

  /** After the last step. */
  async finish(signal: AbortSignal): Promise<void> {
    await this.checkGames(signal);
    // That round trip may have brought the last step's events.
    await this.#checkInvariants(this.scenario.invariants.filter(readsEvents), 'at the end', signal);

    const idle = this.scenario.invariants.find((invariant) => !this.#checked.has(invariant));
    if (!idle) return;
    this.place = { step: idle };
    throw new GabsError(
      'expectation_failed',
      'This invariant was never checked: the game was not running, it refused the call, or a saved value was missing.',
    );
  }

  /** Throws unless every game is alive, linked and answering, or was meant not to be. */
  async checkGames(signal: AbortSignal): Promise<void> {
    raise(await this.judge.inspect(signal));
  }

  /** Last of all, so that it hides no other failure. */
  assertBaselinesExisted(): void {
    if (!this.#missingBaseline) return;
    this.place = { step: this.#missingBaseline.step };
    throw this.#missingBaseline.error;
  }

  async #checkInvariants(invariants: LocatedStep[], when: string, signal: AbortSignal): Promise<void> {
    for (const invariant of invariants.filter((one) => this.#runner.canRun(one))) {
      // A game that a step has stopped has no state to check, but its events and its log outlive it.
      if (!this.#session.run && !readsEvents(invariant) && !/^games[._]logs$/.test(invariant.tool ?? ''))
        continue;

      const { result, error, isWaived } = await this.#runner.run(invariant, signal, true);
      for (const warning of result.warnings ?? [])
        this.warnings.add(`The invariant at line ${invariant.line}: ${warning}`);
      if (error) {
        this.place = { step: invariant, report: this.place.report, label: `An invariant failed ${when}. ` };
        throw error;
      }
      if (!isWaived) this.#checked.add(invariant);
    }
  }
}
