import type { JournalEntry } from '../trace/journal.ts';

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

export interface Finding {
  type: string;
  title: string;
  detail: string;
  leadUp: JournalEntry[];
}

/** What an agent has found in one playtest. It spans restarts of the game, since a bug may well be a crash. */
export class PlaytestNotes {
  personality: string | undefined;
  goals: Goals | undefined;
  isReported = false;
  readonly verdicts = new Map<string, { verdict: string; evidence: string }>();
  readonly findings: Finding[] = [];

  constructor(
    /** The session's counts when the playtest began. */
    readonly countsAtStart: { calls: number; errors: number },
    readonly startedAt: number = Date.now(),
  ) {}

  get hasNotes(): boolean {
    return this.findings.length + this.verdicts.size > 0;
  }
}
