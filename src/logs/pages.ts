import { jsonBytes } from '../base/json.ts';
import { type CursorScope, fromCursor, toCursor } from './cursors.ts';
import { logHeading } from './files.ts';
import type { LogFile, Position } from './log-file.ts';
import { type LogQuery, readLogFrom, readLogTail } from './reader.ts';

export interface LogSelection extends CursorScope {
  /** The offset that cursor 0 means, and below which no tail reaches. */
  startOf(file: LogFile): number;
}

export interface Page {
  text: string;
  cursor: number;
  more: boolean;
  notes: string[];
}

/** The tail of the logs, or what follows a cursor. Each log gives up to `query.lines` lines. */
export function readPage(selection: LogSelection, cursor: number | undefined, query: LogQuery): Page {
  const { files, startOf } = selection;
  const notes: string[] = [];
  const from = cursor === undefined ? {} : fromCursor(selection, cursor);
  if (!from) notes.push('That cursor is from an earlier log, so this one is read from its beginning.');

  function resume(file: LogFile): number {
    const position = from?.[file.path];
    const offset = position ? file.resume(position) : startOf(file);
    if (offset === undefined)
      notes.push(`${file.path} has been rewritten, so it is read from its beginning.`);
    return offset ?? file.first;
  }

  const written = files.filter((file) => startOf(file) < file.end);
  const share = Math.floor(query.maxBytes / Math.max(1, written.length));
  const positions: Record<string, Position> = {};
  const text: string[] = [];
  let more = false;

  for (const file of files) {
    const heading = written.length > 1 ? [logHeading(file)] : [];
    const own = { ...query, maxBytes: share - jsonBytes(heading) };
    const page =
      cursor === undefined ? readLogTail(file, startOf(file), own) : readLogFrom(file, resume(file), own);

    // What an earlier launch left in a file is not a place in this launch's log.
    if (page.end > startOf(file) || files.length === 1) positions[file.path] = file.position(page.end);
    if (page.lines.length > 0) text.push([...heading, page.lines.join('\n')].join('\n'));
    notes.push(...page.notes);
    more ||= page.more;
  }
  return { text: text.join('\n'), cursor: toCursor(selection, positions), more, notes };
}
