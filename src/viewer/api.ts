// What the server and the page say to each other.
import type { TraceHeader, TraceRecord } from '../trace/trace-format.ts';

/** One line of the page's list. `id` counts a trace's records in the order of writing. */
export interface Row {
  id: number;
  at: number;
  type: TraceRecord['type'];
  title: string;
  summary: string;
  ms?: number;
  failed?: true;
  picture?: string;
}

export interface Listed {
  key: string;
  label: string;
  at: number;
}

/** `api/rows?trace&from` */
export interface Update {
  key: string;
  header: TraceHeader;
  /** All that can be chosen, newest first. */
  traces: Listed[];
  rows: Row[];
  /** Rows before this one have been let go. */
  firstId: number;
  nextId: number;
  isLive: boolean;
  /** Whether `api/live` can show the game's window. */
  hasWindow: boolean;
  /** What is missing, in words. */
  gaps: string[];
}
