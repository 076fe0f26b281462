import { toJson } from '../../base/json.ts';
import { visibleText } from '../../shape/visible.ts';
import type { Failure, ScenarioReport, SuiteReport } from '../results.ts';

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

export const asText = (value: unknown): string => (typeof value === 'string' ? value : toJson(value));

/** Such as "failed 2 of 5 runs"; empty unless the scenario was repeated. */
export function repeatsText({ runs, failedRuns }: ScenarioReport): string {
  if (runs < 2) return '';
  return failedRuns > 0 ? `failed ${failedRuns} of ${runs} runs` : `${runs} runs`;
}

export function summaryText({ passed, failed, skipped }: SuiteReport): string {
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
}

export function failureText(failure: Failure): string {
  const { file, line, code, message, step, expected, actual, exitCode, signal, lastEvents, outputTail } =
    failure;
  // The bar keeps a game's lines from being read as a CI system's commands.
  const quoted = (text: string): string => text.replaceAll('\n', '\n    | ');
  const field = (label: string, value: unknown): string[] =>
    value === undefined ? [] : [`  ${`${label}:`.padEnd(10)} ${quoted(asText(value))}`];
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
      ...block(
        'last events',
        lastEvents.map(({ channel, payload }) => `${channel} ${asText(payload)}`).join('\n'),
      ),
      ...block('end of the log', outputTail),
    ].join('\n'),
  );
}
