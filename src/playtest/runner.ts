import { GabsError, messageOf } from '../base/errors.ts';
import { mask } from '../base/secrets.ts';
import { hasAbility, isLaunchedByGabs, runsInParallel } from '../config/bridge-types.ts';
import { planLaunch } from '../launch/plan/plan.ts';
import { outsideInstanceError, outsideInstancesOf } from '../launch/processes/outside.ts';
import { lookAt } from '../session/lifecycle/status.ts';
import { Sessions } from '../session/sessions.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import { type AttemptOptions, runAttempt } from './attempt.ts';
import { filmBefore } from './filming.ts';
import type { Attempt, ScenarioReport, SuiteReport } from './results.ts';
import { addRun, emptyReport, totals } from './tally.ts';

export interface RunOptions extends Omit<AttemptOptions, 'source' | 'onStep'> {
  jobs: number;
  repeat: number;
  retries: number;
  onProgress(running: string[]): void;
  onScenario(report: ScenarioReport): void;
}

/** Decides which copy of each game a scenario gets, and runs the suite. */
export class SuiteRunner {
  /** How many copies of each game may run at once. It is settled first, as the config may change during the run. */
  readonly #copies = new Map<string, number>();
  readonly #busy = new Set<string>();
  readonly #filmed = new Set<ReadyScenario>();
  readonly #progress = new Map<object, string>();

  constructor(
    private readonly scenarios: ReadyScenario[],
    private readonly options: RunOptions,
  ) {}

  /** Throws if a game is running that this run would need to itself. */
  async checkGames(): Promise<void> {
    const { config, sessionOptions, jobs, signal, reuse } = this.options;

    for (const id of new Set(this.scenarios.flatMap(({ games }) => games))) {
      const game = config.game(id);
      this.#copies.set(id, runsInParallel(game) ? jobs : 1);
      if (!isLaunchedByGabs(game)) continue;

      for (let worker = 0; worker < this.#copiesOf(id); worker++) {
        const sessions = new Sessions(config, { ...sessionOptions, worker });
        const { status, evidence } = await lookAt(sessions.of(id), signal);
        await sessions.leave();

        if (status === 'stopped') {
          const outside =
            worker === 0
              ? await outsideInstancesOf(
                  game,
                  planLaunch(game, {}, sessions.of(id).home).workingDir,
                  sessions.platform,
                  signal,
                )
              : [];
          if (outside.length > 0) throw outsideInstanceError(id, outside);
        } else if (worker === 0 && reuse) {
          this.#copies.set(id, 1);
        } else {
          const advice =
            worker === 0
              ? `Stop it with "gabs games stop ${id}", or pass --reuse to test it as it is.`
              : 'It is a copy left by another gabs test; end that process.';
          throw new GabsError(
            'external_instance_detected',
            `Game "${id}" is already running (${evidence.pid ? `pid ${evidence.pid}` : status}). ${advice}`,
          );
        }
      }
    }
  }

  async run(): Promise<SuiteReport> {
    const { jobs, repeat, signal } = this.options;
    const startedAt = Date.now();
    const reports = new Map(this.scenarios.map((scenario) => [scenario, emptyReport(scenario)]));
    const queue = this.scenarios.flatMap((scenario) =>
      Array.from({ length: scenario.skip ? 0 : repeat }, () => scenario),
    );
    for (const [{ skip }, report] of reports) if (skip) this.options.onScenario(report);
    const running = new Set<Promise<void>>();

    while (running.size > 0 || (queue.length > 0 && !signal.aborted)) {
      const index =
        running.size < jobs && !signal.aborted
          ? queue.findIndex((scenario) => this.#freeCopy(scenario) !== undefined)
          : -1;
      if (index === -1) {
        await Promise.race(running);
        continue;
      }

      const [scenario] = queue.splice(index, 1) as [ReadyScenario];
      const report = reports.get(scenario) as ScenarioReport;
      const attempt: Promise<void> = this.#runOnce(scenario).then((attempts) => {
        running.delete(attempt);
        addRun(report, attempts);
        if (report.runs === repeat) this.options.onScenario(report);
      });
      running.add(attempt);
    }

    const scenarios = [...reports.values()];
    return {
      ...totals(scenarios),
      durationMs: Date.now() - startedAt,
      interrupted: signal.aborted || undefined,
      scenarios,
    };
  }

  #copiesOf(id: string): number {
    return this.#copies.get(id) ?? 1;
  }

  #freeCopy({ games }: ReadyScenario): number | undefined {
    const copies = Math.min(...games.map((id) => this.#copiesOf(id)));
    return Array.from({ length: copies }, (_, worker) => worker).find((worker) =>
      games.every((id) => !this.#busy.has(`${worker} ${id}`)),
    );
  }

  #wantsFilm(scenario: ReadyScenario, { wroteBaseline, lastFrame }: Attempt): boolean {
    const { keepImages, reuse, signal, config } = this.options;
    const game = config.current().games.get(scenario.game)?.loaded.game;
    const isWorthIt = lastFrame !== 0 && !wroteBaseline && !this.#filmed.has(scenario);
    return keepImages && !reuse && !signal.aborted && isWorthIt && hasAbility(game, 'frames');
  }

  /** An attempt, and its retries. */
  async #runOnce(scenario: ReadyScenario): Promise<Attempt[]> {
    const copy = this.#freeCopy(scenario) as number;
    const held = scenario.games.map((id) => `${copy} ${id}`);
    const worker = scenario.games.some((id) => this.#copiesOf(id) > 1) ? copy : undefined;
    const show = (text: string): void => {
      this.#progress.set(held, `${mask(scenario.name)}: ${text}`);
      this.options.onProgress([...this.#progress.values()]);
    };

    for (const key of held) this.#busy.add(key);
    try {
      const { retries, signal, sessionOptions } = this.options;
      const attempts: Attempt[] = [];
      for (;;) {
        show(attempts.length > 0 ? 'retrying' : 'launching');
        const attempt = await runAttempt(scenario, {
          ...this.options,
          sessionOptions: { ...sessionOptions, worker },
          onStep: (index, title) => show(`${index + 1}/${scenario.steps.length} ${title}`),
        });
        attempts.push(attempt);
        if (!attempt.failure || attempt.wroteBaseline || attempts.length > retries || signal.aborted) break;
      }

      const [first] = attempts as [Attempt];
      if (first.failure && this.#wantsFilm(scenario, first)) {
        show('filming the failure');
        this.#filmed.add(scenario);
        const options = { ...this.options, sessionOptions: { ...sessionOptions, worker } };
        first.failure.film = await filmBefore(scenario, first, options).catch((error: unknown) => {
          first.warnings = [...(first.warnings ?? []), `There is no film: ${messageOf(error)}`];
          return undefined;
        });
      }
      return attempts;
    } finally {
      for (const key of held) this.#busy.delete(key);
      this.#progress.delete(held);
    }
  }
}
