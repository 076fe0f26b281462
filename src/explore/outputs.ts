// The files that an exploration is asked to write, besides its scenarios.

import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '../base/errors.ts';
import type { Game } from '../config/schema.ts';
import { assertMeasurable } from '../coverage/coverage.ts';
import { prepareFolder, writeReport } from '../coverage/report.ts';
import type { Explorer } from './explorer.ts';
import { fetchPictures } from './search/pictures.ts';
import type { Summary } from './summary.ts';

export interface Outputs {
  out?: string;
  report?: string;
  coverage?: string;
}

/** A place that cannot be written is better found out now than after a night's search. */
export function prepareOutputs({ out, report, coverage }: Outputs, game: Game): void {
  if (coverage) {
    assertMeasurable(game);
    prepareFolder(coverage, [game]);
  }
  if (out) mkdirSync(out, { recursive: true });
  if (report) {
    mkdirSync(dirname(report), { recursive: true });
    closeSync(openSync(report, 'a'));
  }
}

export async function writeOutputs(
  { report, coverage }: Outputs,
  explorer: Explorer,
  summary: Summary,
): Promise<void> {
  const { search, stage, means } = explorer;
  if (coverage) await writeReport(means.coverage, coverage);
  if (!report) return;

  if (search && !summary.interrupted) {
    const launch = { patienceSeconds: means.patience.written, mayJoin: search.mayJoin };
    await fetchPictures(search.knowledge.screens.list, stage, launch).catch((error: unknown) => {
      summary.warnings = [...(summary.warnings ?? []), `Some screens have no picture. ${messageOf(error)}`];
    });
  }
  const { explorationPage } = await import('./report.ts');
  writeFileSync(report, explorationPage(explorer, summary));
}
