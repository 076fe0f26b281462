import type { Image } from '../shape/scale-images.ts';
import type { GameEvent } from '../trace/event-log.ts';

export interface StepReport {
  title: string;
  line: number;
  status: 'passed' | 'failed' | 'skipped';
  durationMs: number;
  result?: unknown;
  warnings?: string[];
  events?: GameEvent[];
  /** How many more events came during the step than are kept. */
  moreEvents?: number;
  images?: Image[];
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
}

/** One run of one scenario. */
export interface Attempt {
  durationMs: number;
  steps: StepReport[];
  failure?: Failure;
}

export interface ScenarioReport {
  name: string;
  file: string;
  game: string;
  /** `flaky` passed some repeats and failed others, and counts as failed. */
  status: 'passed' | 'failed' | 'flaky' | 'skipped';
  durationMs: number;
  runs: number;
  failedRuns: number;
  /** Of the first run that failed, or else of the first run. */
  steps: StepReport[];
  failure?: Failure;
}

export interface SuiteReport {
  passed: number;
  failed: number;
  skipped: number;
  durationMs: number;
  interrupted?: boolean;
  scenarios: ScenarioReport[];
}
