import { basename, resolve } from 'node:path';
import * as z from 'zod';
import { GabsError } from '../base/errors.ts';
import { MASK } from '../base/secrets.ts';
import { chooseGame } from '../calls/choose-game.ts';
import { pageBytes } from '../calls/paging.ts';
import { defineTool, optionalGameId } from '../calls/tool.ts';
import { cleanPath } from '../config/paths.ts';
import { readBridgeFile } from '../launch/endpoint.ts';
import { launchLogPath, previousLogPath } from '../launch/logs/files.ts';
import { fromCursor, readLogFrom, readLogTail, toCursor } from '../launch/logs/reader.ts';
import { statOrNothing } from '../launch/programs.ts';
import type { Session } from '../session/session.ts';

const MAX_PAGE_BYTES = 4 * 1024 * 1024;

/** Only files that the config names can be read, or an agent could read any file through us. */
function chosenFile(session: Session, file: string): string {
  const { logFiles = [], workingDir = '.' } = session.game();
  const named = logFiles.filter((path) => basename(path) === file);
  const match =
    logFiles.find((path) => resolve(workingDir, path) === resolve(workingDir, cleanPath(file))) ??
    (named.length === 1 ? named[0] : undefined);
  if (match) return resolve(session.run?.claim?.current().workingDir ?? workingDir, match);

  throw new GabsError(
    'invalid_argument',
    `"${file}" is not one of the game's logFiles. Choose one, or ask the user to add it to the config.`,
    { candidates: logFiles },
  );
}

export const logsTool = defineTool({
  name: 'games_logs',
  description: "The tail of a game's output, or what follows a cursor. Works on a stopped game.",
  effect: 'reads',
  input: z.strictObject({
    gameId: optionalGameId,
    cursor: z.int().min(0).optional(),
    lines: z.int().min(1).optional(),
    contains: z.string().optional(),
    previous: z.boolean().optional().describe('The launch before'),
    file: z.string().optional().describe("One of the game's logFiles"),
  }),

  async run({ gameId, cursor, lines = 50, contains, previous, file }, context) {
    if (file && previous)
      throw new GabsError(
        'invalid_argument',
        'GABS keeps a previous copy only of its own launch log. Leave out "previous" or "file".',
      );

    const session = await chooseGame(gameId, context);
    const { folder } = session.home;
    const path = file
      ? chosenFile(session, file)
      : previous
        ? previousLogPath(folder)
        : launchLogPath(folder);
    // Another process may have launched the game since; this has its token masked.
    readBridgeFile(session.home);

    const query = { lines, contains, maxBytes: Math.min(pageBytes(context), MAX_PAGE_BYTES) };
    const offset = cursor === undefined ? undefined : fromCursor(path, cursor);
    const page = cursor === undefined ? readLogTail(path, query) : readLogFrom(path, offset ?? 0, query);

    const warnings = [
      ...(statOrNothing(path) ? [] : [`${path} does not exist yet.`]),
      ...(cursor !== undefined && offset === undefined
        ? ['That cursor is from an earlier log, so this one is read from its beginning.']
        : []),
      ...page.notes,
    ];
    // An earlier launch's token is on record nowhere, so there all that looks like one is masked.
    const text =
      previous || file ? page.lines.join('\n').replace(/\b[0-9a-f]{64}\b/g, MASK) : page.lines.join('\n');
    return { value: { text, cursor: toCursor(path, page.end), more: page.more || undefined }, warnings };
  },
});
