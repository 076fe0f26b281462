// What an exploration has come to, as `--json` has it and in sentences. It claims only what was reached.

import { type CoverageSummary, summaryLines, summaryOf } from '../coverage/report.ts';
import type { Explorer } from './explorer.ts';
import type { Finding } from './investigation.ts';

export interface Summary {
  seed: number;
  steps: number;
  launches: number;
  /** Of play, without shrinking. */
  seconds: number;
  /** All that ran, and those that were no replay. */
  frames?: number;
  newFrames?: number;
  places: number;
  screens?: number;
  scenes?: string[];
  coverage?: CoverageSummary;
  findings: Finding[];
  goal?: { reached: boolean; file?: string; steps?: number };
  /** The greatest number that `--guide` gave. */
  guide?: number;
  corpus?: { file: string; loaded: number; dropped: number; unreplayed: number };
  warnings?: string[];
  interrupted?: true;
}

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

function warningsOf({ means, search, goal }: Explorer): string[] {
  const { lost = 0, knowledge } = search ?? {};
  const forgotten = knowledge?.archive.forgotten ?? 0;
  const inexact = 'The game may depend on the wall clock, or on something else that a seed does not fix.';
  return [
    ...means.probes.problems,
    lost > 0 && `${counted(lost, 'replay')} ended elsewhere than the first time. ${inexact}`,
    goal?.unrepeated &&
      !goal.proof &&
      `The goal held ${counted(goal.unrepeated, 'time')}, but never in a replay. ${inexact}`,
    forgotten > 0 && `The archive was full, so it gave up ${counted(forgotten, 'less promising place')}.`,
    knowledge?.screens.isFull && 'Further screens were counted as the ones that they are most like.',
  ].filter((warning) => typeof warning === 'string');
}

export function summarise(explorer: Explorer, seed: number, isInterrupted: boolean): Summary {
  const { steps, launches, places, findings, search, goal, corpus, means } = explorer;
  const screens = search?.knowledge.screens.list;
  const scenes = [...new Set(screens?.flatMap(({ scene }) => scene ?? []))];
  const coverage = summaryOf(means.coverage);
  const warnings = warningsOf(explorer);
  return {
    seed,
    steps,
    launches,
    seconds: Math.round(explorer.ms / 100) / 10,
    frames: search?.frames,
    newFrames: search?.newFrames,
    places,
    screens: screens?.length,
    scenes: scenes.length > 0 ? scenes : undefined,
    coverage: coverage.lines > 0 || coverage.unmeasured ? coverage : undefined,
    findings,
    goal: goal && { reached: goal.proof !== undefined, ...goal.proof },
    guide: means.probes.greatestGuide,
    corpus: corpus && {
      file: corpus.file,
      loaded: corpus.loaded,
      dropped: corpus.dropped,
      unreplayed: corpus.unreplayed.size,
    },
    warnings: warnings.length > 0 ? warnings : undefined,
    interrupted: isInterrupted || undefined,
  };
}

const clockOf = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

export function progressOf({ ms, places, means, findings }: Explorer, doing: string | undefined): string {
  const { lines, hit } = means.coverage.totals();
  const parts = [clockOf(ms / 1000), counted(places, 'place'), lines > 0 && `${hit} of ${lines} lines`];
  return [...parts, `${findings.length} found`, doing].filter(Boolean).join(', ');
}

/** How far it got. */
export function reachLines(summary: Summary, coverageFolder?: string): string[] {
  const { steps, launches, seconds, places, screens, scenes, coverage, guide, corpus, interrupted } = summary;
  const made = `${interrupted ? 'Interrupted after' : 'Made'} ${counted(steps, 'step')} in ${counted(launches, 'launch', 'launches')} (${clockOf(seconds)})`;
  const stored = corpus?.loaded
    ? `Of ${counted(corpus.loaded, 'stored place')}, ${corpus.dropped} no longer replayed and ${corpus.dropped === 1 ? 'was' : 'were'} dropped.${corpus.unreplayed ? ` ${corpus.unreplayed} were not tried, and stay.` : ''}`
    : undefined;
  return [
    `${made}, and reached ${counted(places, 'place')}${screens ? ` on ${counted(screens, 'screen')}` : ''}.`,
    ...(scenes ? [`Scenes: ${scenes.join(', ')}.`] : []),
    ...(guide === undefined ? [] : [`The guide's greatest value was ${guide}.`]),
    ...(stored ? [stored] : []),
    ...(coverage ? summaryLines(coverage, coverageFolder) : []),
  ];
}

export function verdictLines({ findings, goal }: Summary): string[] {
  const found =
    findings.length === 0
      ? 'Nothing was found in what was reached.'
      : `Found: ${findings.length}. "gabs test <file>" fails on each until it is fixed.`;
  if (!goal) return [found];
  return [
    found,
    goal.reached
      ? `The goal was reached: ${goal.file} (${counted(goal.steps ?? 0, 'step')})`
      : 'The goal was not reached. That does not show that it cannot be: more --minutes, or a --guide, may get there.',
  ];
}
