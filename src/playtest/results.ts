import type { Image } from '../shape/scale-images.ts';
import type { GameEvent } from '../trace/event-log.ts';

export interface StepReport {
  title: string;
  line: number;
  status: 'passed' | 'failed' | 'skipped';
  durationMs: number;
  teardown?: true;
  result?: unknown;
  warnings?: string[];
  events?: GameEvent[];
  /** How many more events came during the step than are kept. */
  moreEvents?: number;
  images?: Image[];
}

export interface Picture {
  /** `screen` is the game as it failed. The others belong to a snapshot. */
  label: 'screen' | 'expected' | 'actual' | 'difference';
  path?: string;
  image?: Image;
}

/** One picture of the film strip. */
export interface Frame {
  image: Image;
  /** Since the attempt began. */
  atMs: number;
  title: string;
}

export interface Failure {
  code: string;
  message: string;
  file: string;
  line: number;
  /** The title of the step or invariant. */
  step?: string;
  expected?: unknown;
  actual?: unknown;
  exitCode?: unknown;
  signal?: unknown;
  lastEvents: GameEvent[];
  outputTail?: string;
  pictures?: Picture[];
  /** A moving picture of the seconds before it, for the HTML report. */
  film?: Image;
  /** Folders for `gabs view`, one for each launch. */
  traces?: string[];
}

/** One run of one scenario. */
export interface Attempt {
  durationMs: number;
  steps: StepReport[];
  /** Those that belong to no one step. */
  warnings?: string[];
  failure?: Failure;
  film?: Frame[];
  /** In a seeded engine: the frame at which it failed, or else ended. */
  lastFrame?: number;
  /** It wrote a missing baseline, so another attempt would pass for no good reason. */
  wroteBaseline?: boolean;
}

/** `steps`, `warnings`, `failure` and `film` are of the first run that failed, or else of the first run. */
export interface ScenarioReport extends Omit<Attempt, 'wroteBaseline' | 'lastFrame'> {
  name: string;
  file: string;
  game: string;
  /** `flaky` both passed and failed. It fails the suite only if `failedRuns` is above 0. */
  status: 'passed' | 'failed' | 'flaky' | 'skipped';
  skipReason?: string;
  runs: number;
  /** The runs that failed, even after their retries. */
  failedRuns: number;
  retries?: number;
}

export interface SuiteReport {
  passed: number;
  failed: number;
  /** Those that passed only on a retry. */
  flaky: number;
  skipped: number;
  durationMs: number;
  interrupted?: boolean;
  scenarios: ScenarioReport[];
}
