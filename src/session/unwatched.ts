// Between two `gabs call`s no GABS watches the game. What it did then is known only from its logs.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { GameExit } from '../launch/claim/last-launch.ts';
import { ErrorLog } from '../logs/errors/error-log.ts';
import { outputTail } from '../logs/files.ts';
import { LogFollower } from '../logs/follower.ts';
import type { GameLogs } from '../logs/game-logs.ts';
import { listParts } from '../trace/trace-folders.ts';
import { partName, type StatusRecord, type TraceRecord } from '../trace/trace-format.ts';
import { copiedPositions, POSITIONS_FILE, readLogRecords } from './log-copier.ts';
import { describeExit } from './run.ts';

const TAIL_BYTES = 4096;

type Exit = Omit<GameExit, 'at'>;

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const recordedAt = (trace: string): number => changedAt(join(trace, partName(listParts(trace).at(-1) ?? 1)));

export const loggedAt = (logs: GameLogs): number =>
  Math.max(...logs.files.map((file) => file.look().modified));

/** When the logs were last written, or if the trace has all of them, when that was. */
export function unwatchedAt(logs: GameLogs, trace: string): number {
  const logged = loggedAt(logs);
  return logged > changedAt(join(trace, POSITIONS_FILE)) ? logged : recordedAt(trace);
}

export function exitRecord(exit: Exit, { place }: GameLogs): Omit<StatusRecord, 'at'> {
  const { exitCode, signal, requested } = exit;
  return {
    type: 'status',
    status: requested ? 'stopped' : 'exited',
    message: requested ? `Ended by games_${requested}.` : `It ${describeExit(exit)}.`,
    exitCode,
    signal,
    outputTail: requested ? undefined : outputTail(place.folder, TAIL_BYTES),
  };
}

/** What the trace in this folder lacks: log lines, their errors, and the exit. Nothing is written, or masked. */
export function unwatchedRecords(logs: GameLogs, trace: string, exit: Exit | undefined): TraceRecord[] {
  const from = copiedPositions(trace);
  const errors = new ErrorLog(logs);
  errors.begin(from);
  errors.end();

  const at = unwatchedAt(logs, trace) || Date.now();
  const records: TraceRecord[] = [
    ...readLogRecords(logs, new LogFollower(logs, from), exit !== undefined).map((log) => ({ ...log, at })),
    ...errors.since().errors.map((error) => ({ type: 'error' as const, ...error, at })),
    ...(exit ? [{ ...exitRecord(exit, logs), at: Math.max(at, recordedAt(trace)) }] : []),
  ];
  return records.map((record) => ({ ...record, unwatched: true }));
}
