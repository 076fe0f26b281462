// What the server and the page say to each other.
import type { TraceHeader, TraceRecord } from '../trace/trace-format.ts';

/** One line of the page's list. */
export interface Row {
  /**
   * It counts a trace's records in the order of writing. A call that ends takes over the id that it had while running.
   * Below 0 is what the game has done and no GABS has recorded yet.
   */
  id: number;
  at: number;
  type: TraceRecord['type'];
  title: string;
  summary: string;
  ms?: number;
  failed?: true;
  /** Of a call's failure, or of a verdict. */
  code?: string;
  picture?: string;
  /** The picture is a film's sheet or a part of the screen, so nothing can be marked on it. */
  isPartial?: true;
  /** It only says that a GABS came or went. */
  isConnection?: true;
  unwatched?: true;
}

export interface Point {
  x: number;
  y: number;
}

/** One thing that a call pressed, typed or moved, or that an earlier call had left down. */
export interface Input {
  label: string;
  /** Such as "40 frames" or "held". */
  detail: string;
  isHeld?: true;
  from?: Point;
  to?: Point;
  /** What was under the pointer. */
  hit?: string;
}

/** `api/records?trace&ids` */
export type Whole = TraceRecord & { inputs?: Input[] };

export interface Listed {
  key: string;
  label: string;
  at: number;
  failed?: boolean;
}

/** `api/rows?trace&from` */
export interface Update {
  key: string;
  header: TraceHeader;
  /** All that can be chosen, newest first. */
  traces: Listed[];
  rows: Row[];
  /** All the rows with an id below 0, in place of the last ones. */
  unrecorded: Row[];
  /** The ids of the calls that are running now. */
  running: number[];
  /** Rows before this one have been let go. */
  firstId: number;
  nextId: number;
  isLive: boolean;
  /** Whether `api/live` can show the game's window. */
  hasWindow: boolean;
  /** What is missing, in words. */
  gaps: string[];
}
