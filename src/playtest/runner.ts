import { GabsError } from '../base/errors.ts';
import { mask } from '../base/secrets.ts';
import type { ConfigStore } from '../config/store.ts';
import { outsideInstanceError, outsideInstancesOf } from '../launch/outside.ts';
import { planLaunch } from '../launch/plan.ts';
import { lookAt } from '../session/lifecycle/status.ts';
import { type SessionOptions, Sessions } from '../session/sessions.ts';
import { runAttempt } from './attempt.ts';
import type { Attempt, ScenarioReport, SuiteReport } from './results.ts';
import type { ReadyScenario } from './suite.ts';

export interface RunOptions {
  jobs: number;
  repeat: number;
  reuse: boolean;
  keepImages: boolean;
  signal: AbortSignal;
  hurry: AbortSignal;
  onProgress(running: string[]): void;
  onScenario(report: ScenarioReport): void;
}

/** Decides which copy of each game a scenario gets, and runs the suite. */
export class SuiteRunner {
  /** Games that were running before us; with --reuse, there is only that one copy. */
  readonly #reused = new Set<string>();
  readonly #busy = new Set<string>();
  readonly #progress = new Map<object, string>();

  constructor(
    private readonly scenarios: ReadyScenario[],
    private readonly config: ConfigStore,
    private readonly sessionOptions: SessionOptions,
    private readonly options: RunOptions,
  ) {}

  /** Throws if a game is running that this run would need to itself. */
  async checkGames(): Promise<void> {
    const { signal, reuse } = this.options;

    for (const id of new Set(this.scenarios.flatMap(({ games }) => games))) {
      const game = this.config.game(id);
      if (game.launchMode === 'Attach') continue;

      for (let worker = 0; worker < this.#copiesOf(id); worker++) {
        const sessions = new Sessions(this.config, { ...this.sessionOptions, worker });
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
          this.#reused.add(id);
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
    const queue = this.scenarios.flatMap((scenario) => Array.from({ length: repeat }, () => scenario));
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
      const attempt: Promise<void> = this.#attempt(scenario).then((result) => {
        running.delete(attempt);
        addAttempt(report, result);
        if (report.runs === repeat) this.options.onScenario(report);
      });
      running.add(attempt);
    }

    const scenarios = [...reports.values()];
    const count = (...statuses: string[]): number =>
      scenarios.filter(({ status }) => statuses.includes(status)).length;
    return {
      passed: count('passed'),
      failed: count('failed', 'flaky'),
      skipped: count('skipped'),
      durationMs: Date.now() - startedAt,
      interrupted: signal.aborted || undefined,
      scenarios,
    };
  }

  #copiesOf(id: string): number {
    return this.config.current().games.get(id)?.loaded.game?.parallel && !this.#reused.has(id)
      ? this.options.jobs
      : 1;
  }

  #freeCopy({ games }: ReadyScenario): number | undefined {
    const copies = Math.min(...games.map((id) => this.#copiesOf(id)));
    return Array.from({ length: copies }, (_, worker) => worker).find((worker) =>
      games.every((id) => !this.#busy.has(`${worker} ${id}`)),
    );
  }

  async #attempt(scenario: ReadyScenario): Promise<Attempt> {
    const copy = this.#freeCopy(scenario) as number;
    const held = scenario.games.map((id) => `${copy} ${id}`);
    const worker = scenario.games.some((id) => this.#copiesOf(id) > 1) ? copy : undefined;
    const show = (text: string): void => {
      this.#progress.set(held, `${mask(scenario.name)}: ${text}`);
      this.options.onProgress([...this.#progress.values()]);
    };

    for (const key of held) this.#busy.add(key);
    show('launching');
    try {
      const sessions = new Sessions(this.config, { ...this.sessionOptions, worker, ownGamesOnly: true });
      return await runAttempt(scenario, sessions, {
        ...this.options,
        onStep: (index, title) => show(`${index + 1}/${scenario.steps.length} ${title}`),
      });
    } finally {
      for (const key of held) this.#busy.delete(key);
      this.#progress.delete(held);
    }
  }
}

function emptyReport({ name, file, game }: ReadyScenario): ScenarioReport {
  return {
    name: mask(name),
    file,
    game,
    status: 'skipped',
    durationMs: 0,
    runs: 0,
    failedRuns: 0,
    steps: [],
  };
}

function addAttempt(report: ScenarioReport, { durationMs, steps, failure }: Attempt): void {
  if (report.runs === 0 || (failure && !report.failure)) Object.assign(report, { steps, failure });
  report.runs++;
  report.failedRuns += failure ? 1 : 0;
  report.durationMs += durationMs;
  report.status = report.failedRuns === 0 ? 'passed' : report.failedRuns < report.runs ? 'flaky' : 'failed';
}
