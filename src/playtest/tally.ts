import { mask } from '../base/secrets.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import type { Attempt, ScenarioReport, SuiteReport } from './results.ts';

export function emptyReport({ name, file, game, skip }: ReadyScenario): ScenarioReport {
  return {
    name: mask(name),
    file,
    game,
    status: 'skipped',
    skipReason: skip === true ? 'The file says so.' : mask(skip),
    durationMs: 0,
    runs: 0,
    failedRuns: 0,
    steps: [],
  };
}

/** Adds one run: an attempt and its retries, of which the last decides. */
export function addRun(report: ScenarioReport, attempts: Attempt[]): void {
  const {
    durationMs: _durationMs,
    wroteBaseline: _wroteBaseline,
    lastFrame: _lastFrame,
    ...first
  } = attempts[0] as Attempt;
  const hasFailed = attempts.at(-1)?.failure !== undefined;
  if (report.runs === 0 || (first.failure && !report.failure) || (hasFailed && report.failedRuns === 0))
    Object.assign(report, first);

  report.runs++;
  report.failedRuns += Number(hasFailed);
  report.retries = (report.retries ?? 0) + attempts.length - 1 || undefined;
  for (const { durationMs } of attempts) report.durationMs += durationMs;
  if (report.failedRuns === report.runs) report.status = 'failed';
  else report.status = report.failure ? 'flaky' : 'passed';
}

/** What the suite counts it as. */
export const outcomeOf = ({ status, failedRuns }: ScenarioReport): ScenarioReport['status'] =>
  failedRuns > 0 ? 'failed' : status;

export function totals(
  scenarios: ScenarioReport[],
): Pick<SuiteReport, 'passed' | 'failed' | 'flaky' | 'skipped'> {
  const count = (wanted: ScenarioReport['status']): number =>
    scenarios.filter((scenario) => outcomeOf(scenario) === wanted).length;
  return {
    passed: count('passed'),
    failed: count('failed'),
    flaky: count('flaky'),
    skipped: count('skipped'),
  };
}
