import type { CallRecord } from '../trace/trace-format.ts';

export interface Goal {
  id: string;
  do: string;
  verify: string;
}

export interface Goals {
  path: string;
  name: string;
  summary?: string;
  goals: Goal[];
  notes: string[];
  passCriteria: string[];
}

export interface Evidence {
  leadUp: CallRecord[];
  /** Its path from the game's folder. */
  picture?: string;
  crash?: { how: string; output?: string };
}

export interface Finding extends Evidence {
  type: string;
  title: string;
  detail: string;
}

/** What an agent has found in one playtest. It spans restarts of the game, since a bug may well be a crash. */
export class PlaytestNotes {
  personality: string | undefined;
  goals: Goals | undefined;
  isReported = false;
  readonly verdicts = new Map<string, { verdict: string; evidence: string }>();
  readonly findings: Finding[] = [];
  /** Those that have been copied out of the trace for the report. */
  readonly pictures = new Set<string>();

  constructor(
    /** The session's counts when the playtest began. */
    readonly countsAtStart: { calls: number; errors: number },
    readonly startedAt: number = Date.now(),
  ) {}

  get hasNotes(): boolean {
    return this.findings.length + this.verdicts.size > 0;
  }
}
