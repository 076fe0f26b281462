import { styleText } from 'node:util';
import { visibleText } from '../../shape/visible.ts';
import type { ScenarioReport, SuiteReport } from '../results.ts';
import { failureText, repeatsText, seconds, summaryText, warningLines } from './text.ts';

const CLEAR_LINE = '\r\x1b[K';
const LABELS = {
  passed: ['PASS', 'green'],
  failed: ['FAIL', 'red'],
  flaky: ['FLAKY', 'yellow'],
  skipped: ['SKIP', 'gray'],
} as const;

const oneLine = (text: string): string => visibleText(text).replace(/\s+/g, ' ');

/** A line that rewrites itself on a terminal, and plain lines anywhere else. */
export class ConsoleReporter {
  readonly #isLive: boolean;

  constructor(private readonly output: NodeJS.WriteStream) {
    this.#isLive = output.isTTY && !process.env.CI;
  }

  progress(running: string[]): void {
    if (this.#isLive)
      this.output.write(
        CLEAR_LINE + oneLine(`… ${running.join(' | ')}`).slice(0, (this.output.columns || 80) - 1),
      );
  }

  /** Takes the progress line away. */
  clear(): void {
    if (this.#isLive) this.output.write(CLEAR_LINE);
  }

  scenario(report: ScenarioReport): void {
    const [label, colour] = LABELS[report.status];
    const shown = this.#isLive && this.output.hasColors() ? styleText(colour, label) : label;
    const notes = [report.file, report.skipReason ?? seconds(report.durationMs), repeatsText(report)]
      .filter(Boolean)
      .join(', ');
    const warnings = warningLines(report).map((text) => text.replace(/^/gm, '  '));

    this.#print([
      `${shown} ${oneLine(`${report.name} (${notes})`)}`,
      ...warnings,
      ...(report.failure ? [`${failureText(report.failure).replace(/^/gm, '  ')}\n`] : []),
    ]);
  }

  summary(report: SuiteReport): void {
    this.#print([
      '',
      `${report.interrupted ? 'Interrupted after' : 'Ran for'} ${seconds(report.durationMs)}.`,
      summaryText(report),
    ]);
  }

  #print(lines: string[]): void {
    this.output.write(`${this.#isLive ? CLEAR_LINE : ''}${lines.join('\n')}\n`);
  }
}
