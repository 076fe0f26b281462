import { GabsError } from '../../base/errors.ts';
import { launchLogPath } from '../../launch/logs/files.ts';
import { fromCursor, readLogFrom, readLogTail, toCursor } from '../../launch/logs/reader.ts';
import { notRunning } from '../../session/last-exit.ts';
import { markOf } from '../mark.ts';

import { type Match, pause, type Watch } from './watch.ts';

const LOG_POLL_MS = 25;
const LINE_BYTES = 4000;

export async function waitForLog(
  watch: Watch,
  text: string,
  cursor: number | undefined,
  signal: AbortSignal,
): Promise<Match> {
  const { session } = watch;
  const path = launchLogPath(session.home.folder);
  const query = { lines: 1, contains: text, maxBytes: LINE_BYTES };
  const { run, evidence } = await session.observe(signal);

  let offset = cursor === undefined ? markOf(session, watch.context.view).log : fromCursor(path, cursor);
  if (offset === undefined)
    throw new GabsError(
      'invalid_argument',
      'That cursor is from an earlier log. Use 0 to search this one from its beginning.',
    );
  if (offset > 0 && readLogTail(path, query).lines.length > 0)
    watch.hint = 'An earlier line matches; give cursor 0 to search the whole launch.';

  for (;;) {
    // Read after looking, so that a dying game's last line is not missed.
    const ended = run ? run.lifetime.aborted : evidence.verdict === 'stopped';
    const page = readLogFrom(path, offset, query);
    offset = page.end;
    if (page.lines[0] !== undefined) return { value: page.lines[0], cursor: toCursor(path, offset) };

    if (ended && !page.more) throw run ? run.lifetime.reason : notRunning(session);
    await pause(session, page.more ? 1 : LOG_POLL_MS, signal).catch((reason: unknown) => {
      watch.lastSeen = readLogTail(path, { lines: 1, maxBytes: LINE_BYTES }).lines[0];
      throw reason;
    });
  }
}
