import { GabsError } from '../../base/errors.ts';
import { bufferingAdvice, readingProblem } from '../../logs/advice.ts';
import { fromCursor, toCursor } from '../../logs/cursors.ts';
import type { GameLogs } from '../../logs/game-logs.ts';
import type { Position, Positions } from '../../logs/log-file.ts';
import { type LogQuery, readLogFrom, readLogTail } from '../../logs/reader.ts';
import { notRunning } from '../../session/last-exit.ts';
import { markOf } from '../view/mark.ts';
import { type Match, pause, type Watch } from './watch.ts';

const LOG_POLL_MS = 25;
const LINE_BYTES = 4000;

function startOfWait({ session, context }: Watch, cursor: number | undefined): Positions {
  const { logs } = session;
  if (cursor === undefined) return { ...logs.attachedAt, ...markOf(session, context.view).log };

  const positions = fromCursor(logs.scope, cursor);
  if (positions) return positions;
  throw new GabsError(
    'invalid_argument',
    'That cursor is from an earlier log. Use 0 to search this one from its beginning.',
  );
}

function lastLine(logs: GameLogs, query: LogQuery): string | undefined {
  return logs.files
    .toSorted((a, b) => b.modified - a.modified)
    .flatMap((file) => readLogTail(file, logs.offsetIn(file), query).lines)[0];
}

function explainMiss(watch: Watch, query: LogQuery): void {
  const { logs } = watch.session;
  const isEarlier = lastLine(logs, query) !== undefined;
  watch.lastSeen = lastLine(logs, { ...query, contains: undefined });
  watch.hint = isEarlier
    ? 'An earlier line matches; give cursor 0 to search the whole launch.'
    : (logs.files.map(readingProblem).find(Boolean) ?? bufferingAdvice(logs.game()));
}

export async function waitForLog(
  watch: Watch,
  text: string,
  cursor: number | undefined,
  signal: AbortSignal,
): Promise<Match> {
  const { session } = watch;
  const query = { lines: 1, contains: text, maxBytes: LINE_BYTES };
  const { run, evidence } = await session.observe(signal);
  const logs = session.logs.reload();
  const positions: Record<string, Position> = { ...startOfWait(watch, cursor) };

  for (;;) {
    // Read after looking, so that a dying game's last line is not missed.
    const ended = run ? run.lifetime.aborted : evidence.verdict === 'stopped';
    let more = false;

    for (const file of logs.files) {
      const from = logs.offsetIn(file.look(), positions);
      const page = readLogFrom(file, from, query);
      if (page.end > from || positions[file.path]) positions[file.path] = file.position(page.end);
      if (page.lines[0] !== undefined)
        return { value: page.lines[0], cursor: toCursor(logs.scope, positions) };
      more ||= page.more;
    }

    if (ended && !more) throw run ? run.lifetime.reason : notRunning(session);
    await pause(session, more ? 1 : LOG_POLL_MS, signal).catch((reason: unknown) => {
      explainMiss(watch, query);
      throw reason;
    });
  }
}
