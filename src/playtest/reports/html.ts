import { toJson } from '../../base/json.ts';
import type { Image } from '../../shape/scale-images.ts';
import type { Failure, ScenarioReport, SuiteReport } from '../results.ts';
import { outcomeOf } from '../tally.ts';
import { TEMPLATE } from './html-template.ts';
import { reportPage } from './page.ts';
import { fitPictures } from './picture-budget.ts';
import { asText, repeatsText, seconds, summaryText, viewCommand } from './text.ts';

/** In the order of the page. */
const TITLES = { failed: 'Failed', flaky: 'Flaky', passed: 'Passed', skipped: 'Skipped' } as const;
const STATUSES = Object.keys(TITLES) as (keyof typeof TITLES)[];
/** A run with no failure and no more scenarios than this has nothing to fold them away for. */
const FEW_SCENARIOS = 15;

interface Entry {
  scenario: ScenarioReport;
  cause: string | undefined;
  facts: string;
  thumbnail: Image | undefined;
}

const firstWarning = ({ warnings, steps }: ScenarioReport): string | undefined =>
  (steps.find((step) => step.warnings)?.warnings ?? warnings)?.[0];

/** A baseline's folder would push what is wrong with the picture off the line. */
const causeOf = ({ message }: Failure): string => message.replace(/(match |so ).*-snapshots[\\/]/, '$1');

function thumbnailOf({ pictures = [], film }: Failure): Image | undefined {
  const labelled = (wanted: string): Image | undefined =>
    pictures.find(({ label }) => label === wanted)?.image;
  return labelled('difference') ?? labelled('actual') ?? film ?? labelled('screen');
}

function entryOf(scenario: ScenarioReport): Entry {
  const { failure, file, skipReason, durationMs } = scenario;
  const place = failure ? `${failure.file}:${failure.line}` : file;
  return {
    scenario,
    cause: (failure ? causeOf(failure) : firstWarning(scenario))?.trim().split('\n')[0],
    facts: [
      place,
      failure?.step,
      repeatsText(scenario),
      skipReason ?? seconds(durationMs).replace(' ', '\u00a0'),
    ]
      .filter(Boolean)
      .join(' · '),
    thumbnail: failure && thumbnailOf(failure),
  };
}

function groupsOf(entries: Entry[], isQuiet: boolean): object[] {
  const groups = STATUSES.flatMap((status) => {
    const own = entries.filter(({ scenario }) => outcomeOf(scenario) === status);
    const group = { classes: status, title: TITLES[status], entries: own, isOpen: isQuiet };
    if (status === 'failed' || status === 'flaky') return { ...group, isOpen: true };
    if (status === 'skipped') return group;
    const warned = own.filter(({ cause }) => cause);
    return [
      {
        classes: 'passed warned',
        title: 'Passed with warnings',
        entries: warned,
        isOpen: warned.length <= FEW_SCENARIOS,
      },
      { ...group, entries: own.filter(({ cause }) => !cause) },
    ];
  });
  return groups.filter((group) => group.entries.length > 0);
}

export async function htmlReport(report: SuiteReport): Promise<string> {
  const rank = (scenario: ScenarioReport): number => STATUSES.indexOf(outcomeOf(scenario));
  const { scenarios, reduced } = await fitPictures(report.scenarios.toSorted((a, b) => rank(a) - rank(b)));
  const failures = scenarios.filter(({ failure }) => failure).length;

  return reportPage(`GABS playtests: ${summaryText(report)}`, TEMPLATE, {
    counts: STATUSES.map((status) => ({ status, count: report[status] })).filter(({ count }) => count > 0),
    facts: [
      'GABS playtests',
      new Date().toUTCString(),
      `${report.interrupted ? 'interrupted after ' : ''}${seconds(report.durationMs)}`,
      reduced,
    ]
      .filter(Boolean)
      .join(' · '),
    groups: groupsOf(scenarios.map(entryOf), failures === 0 && scenarios.length <= FEW_SCENARIOS),
    failures,
    titles: TITLES,
    seconds,
    viewCommand,
    pretty: (value: unknown): string => (typeof value === 'string' ? value : toJson(value, 2)),
    eventLines: (events: { channel: string; payload: unknown }[]): string =>
      events.map(({ channel, payload }) => `${channel} ${asText(payload)}`).join('\n'),
  });
}
