import { toJson } from '../../base/json.ts';
import { visibleText } from '../../shape/visible.ts';
import type { Failure, ScenarioReport, SuiteReport } from '../results.ts';

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

export const asText = (value: unknown): string => (typeof value === 'string' ? value : toJson(value));

/** Such as "failed 2 of 5 runs" or "passed on a retry"; empty for a scenario that ran once. */
export function repeatsText({ runs, failedRuns, retries = 0 }: ScenarioReport): string {
  const retried = failedRuns > 0 ? `${retries} ${retries === 1 ? 'retry' : 'retries'}` : 'passed on a retry';
  const repeated = failedRuns > 0 ? `failed ${failedRuns} of ${runs} runs` : `${runs} runs`;
  return [runs > 1 && repeated, retries > 0 && retried].filter(Boolean).join(', ');
}

export function summaryText({ passed, failed, flaky, skipped }: SuiteReport): string {
  const others = Object.entries({ flaky, skipped }).filter(([, count]) => count > 0);
  return [`${passed} passed, ${failed} failed`, ...others.map(([word, count]) => `${count} ${word}`)].join(
    ', ',
  );
}

/** The bar keeps a game's lines from being read as a CI system's commands. */
const quoted = (text: string): string => text.replaceAll('\n', '\n    | ');

export const viewCommand = (folder: string): string =>
  `gabs view ${/^[\w./:\\-]+$/.test(folder) ? folder : `"${folder}"`}`;

export function warningLines({ file, steps, warnings = [] }: ScenarioReport): string[] {
  const ofSteps = steps.flatMap(({ line, warnings: own = [] }) =>
    own.map((text) => `${file}:${line}: ${text}`),
  );
  return [...ofSteps, ...warnings].map((text) => visibleText(`warning: ${quoted(text)}`));
}

export function failureText(failure: Failure): string {
  const { file, line, code, message, step, expected, actual, exitCode, signal, lastEvents, outputTail } =
    failure;
  const field = (label: string, value: unknown): string[] =>
    value === undefined ? [] : [`  ${`${label}:`.padEnd(11)} ${quoted(asText(value))}`];
  const block = (label: string, text: string | undefined): string[] =>
    text ? [quoted(`  ${label}:\n${text}`)] : [];

  return visibleText(
    [
      `${file}:${line}: ${code}: ${quoted(message)}`,
      ...field('step', step),
      ...field('expected', expected),
      ...field('actual', actual),
      ...field('exit code', exitCode),
      ...field('signal', signal),
      ...(failure.pictures ?? []).flatMap(({ label, path }) => field(label, path)),
      ...(failure.traces ?? []).flatMap((folder) => field('trace', viewCommand(folder))),
      ...block(
        'last events',
        lastEvents.map(({ channel, payload }) => `${channel} ${asText(payload)}`).join('\n'),
      ),
      ...block('end of the log', outputTail),
    ].join('\n'),
  );
}
