// A trace is a folder: trace.json, numbered parts of JSON lines, and pictures. docs/traces.md describes it.
// The viewer's page shares these types, so this file imports nothing.

/** Raised only for a change that an older reader would misread. New keys and record types are not such. */
export const TRACE_FORMAT = 1;

export const HEADER_FILE = 'trace.json';
export const PICTURE_NAME = /^[0-9a-f]{16}\.(png|jpg|gif|webp)$/;
export const PART_NAME = /^records-(\d+)\.jsonl$/;

export const partName = (part: number): string => `records-${String(part).padStart(4, '0')}.jsonl`;

export interface TraceHeader {
  format: number;
  /** The version of GABS that began it. */
  gabs: string;
  gameId: string;
  launchId: string;
  /** Epoch milliseconds, like every time in a trace. */
  at: number;
  /** Which copy of the game this was, under `gabs test --jobs` or the library. */
  worker?: number;
  /** Of an Attach game: the pid of the GABS that dialled it. */
  attachedBy?: number;
  /** The name of the scenario or test that it was launched for. */
  test?: string;
}

interface Timed {
  at: number;
  /** Names of files in the trace's folder. */
  pictures?: string[];
  /** The keys whose values were too long. Each then holds the start of its JSON, as a string. */
  cut?: string[];
  /** It happened while no GABS was watching, so `at` is only an estimate. */
  unwatched?: boolean;
}

export interface CallRecord extends Timed {
  type: 'call';
  /** How long it took. `at` is when it began. */
  ms: number;
  caller: string;
  tool: string;
  /** The step's own name, if it was given one. */
  name?: string;
  arguments?: unknown;
  select?: string;
  result?: unknown;
  failure?: { code: string; message: string; gabpCode?: unknown; expected?: unknown };
  /** The failure was one that the step asked for or allowed. */
  accepted?: boolean;
  warnings?: string[];
  /** What would repeat it, in the step grammar. Absent for a batch, an invariant and GABS's own calls. */
  step?: unknown;
  /** Its tool only reads. */
  look?: boolean;
  /** In a launch with a journal: the call's name there, and how many frames had run when it ended. */
  id?: string;
  frame?: number;
  /** Of a call that failed: whether it got as far as the game. */
  ran?: boolean;
}

/** A call that is taking a while. When it ends, a `call` with the same `at` and `caller` follows. */
export interface RunningRecord extends Timed {
  type: 'running';
  caller: string;
  tool: string;
  arguments?: unknown;
  /** Of the GABS that makes it. */
  pid: number;
}

export interface EventRecord extends Timed {
  type: 'event';
  channel: string;
  payload: unknown;
}

export interface LogRecord extends Timed {
  type: 'log';
  source: string;
  lines: string[];
}

export interface ErrorRecord extends Timed {
  type: 'error';
  text: string;
  file?: string;
  line?: number;
  stack?: unknown;
  count?: number;
}

export interface StatusRecord extends Timed {
  type: 'status';
  status: 'launched' | 'connected' | 'disconnected' | 'stopped' | 'exited';
  message?: string;
  exitCode?: number;
  signal?: string;
  outputTail?: string;
  details?: unknown;
}

/** What somebody concluded: a scenario's verdict, an agent's finding, or that the trace left something out. */
export interface NoteRecord extends Timed {
  type: 'note';
  kind: string;
  title: string;
  detail?: unknown;
  /** What each picture shows, such as expected, actual and difference. */
  captions?: string[];
}

export type TraceRecord =
  CallRecord | RunningRecord | EventRecord | LogRecord | ErrorRecord | StatusRecord | NoteRecord;

export function isFailure(record: TraceRecord): boolean {
  switch (record.type) {
    case 'call':
      return record.failure !== undefined && !record.accepted;
    case 'status':
      return record.status === 'exited' && record.exitCode !== 0;
    case 'note':
      return record.kind === 'FAIL' || record.kind === 'BUG';
    default:
      return record.type === 'error';
  }
}
