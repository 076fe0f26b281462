import { GabsError } from '../base/errors.ts';
import type { ConfigStore } from '../config/store.ts';
import { assertMeasurable, Coverage } from '../coverage/coverage.ts';
import {
  type CoverageSummary,
  prepareFolder,
  summaryLines,
  summaryOf,
  writeReport,
} from '../coverage/report.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';

export interface SuiteMeasuring {
  coverage: Coverage;
  /** Throws if these scenarios cannot be measured, or the report cannot be written. */
  prepare(scenarios: ReadyScenario[], config: ConfigStore, reuse: boolean): void;
  report(): Promise<{ summary: CoverageSummary; text: string }>;
}

/** The line coverage of one run of a suite. */
export function measureSuite(folder: string): SuiteMeasuring {
  const coverage = new Coverage();
  return {
    coverage,
    prepare(scenarios, config, reuse) {
      if (reuse)
        throw new GabsError(
          'invalid_argument',
          'Lines can be counted only in a game that this run launches. Leave out --reuse or --coverage.',
        );
      const games = scenarios.filter(({ skip }) => !skip).map(({ game }) => config.game(game));
      for (const game of games) assertMeasurable(game);
      prepareFolder(folder, games);
    },
    async report() {
      await writeReport(coverage, folder);
      const summary = summaryOf(coverage);
      return { summary, text: summaryLines(summary, folder).join('\n') };
    },
  };
}
