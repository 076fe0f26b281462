import { basename, join } from 'node:path';
import * as z from 'zod';
import { GabsError } from '../base/errors.ts';
import { MASK } from '../base/secrets.ts';
import { chooseGame } from '../calls/choose-game.ts';
import { pageBytes } from '../calls/reply/paging.ts';
import { defineTool, optionalGameId } from '../calls/tool.ts';
import { cleanPath } from '../config/paths.ts';
import { readBridgeFile } from '../launch/plan/endpoint.ts';
import { bufferingAdvice, readingProblem } from '../logs/advice.ts';
import type { GameLogs } from '../logs/game-logs.ts';
import { LogFile } from '../logs/log-file.ts';
import { type LogSelection, readPage } from '../logs/pages.ts';
import { PREVIOUS_LOG } from '../logs/record.ts';

const MAX_PAGE_BYTES = 4 * 1024 * 1024;
/** A launch token, or what a cut has left of one. */
const TOKEN = /\b[0-9a-f]{64}\b|\b[0-9a-f]{16,63}(?=…$)/gm;

/** Only files that the config names can be read, or an agent could read any file through us. */
function chosenFile(logs: GameLogs, name: string): LogFile {
  const wanted = logs.resolve(cleanPath(name));
  const named = logs.files.filter(({ path }) => basename(path) === name);
  const match = logs.files.find(({ path }) => path === wanted) ?? (named.length === 1 ? named[0] : undefined);
  if (match) return match;

  throw new GabsError(
    'invalid_argument',
    `"${name}" is not one of the game's logFiles. Choose one, or ask the user to add it to the config.`,
    { candidates: logs.files.slice(1).map(({ path }) => path) },
  );
}

function select(logs: GameLogs, name: string | undefined, previous: boolean | undefined): LogSelection {
  const { folder } = logs.place;
  const { record } = logs;
  if (previous) {
    const files = [new LogFile(join(folder, PREVIOUS_LOG), logs.output.encoding)];
    return { folder, launchId: record?.previousId ?? '', files, startOf: ({ first }) => first };
  }

  // A launch input may have chosen the file after -logFile, so only what the game wrote there is shown.
  const startOf = (file: LogFile): number =>
    name && file.path !== record?.argumentFile ? file.first : logs.offsetIn(file);
  return { ...logs.scope, files: name ? [chosenFile(logs, name)] : logs.files, startOf };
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
    const selection = select(session.logs.reload(), file, previous);
    // Another process may have launched the game since; this has its token masked.
    readBridgeFile(session.home);

    const maxBytes = Math.min(pageBytes(context), MAX_PAGE_BYTES);
    const page = readPage(selection, cursor, { lines, contains, maxBytes });

    const { files, startOf } = selection;
    const isSilent = !file && !previous && files.every((log) => log.exists && startOf(log) >= log.end);
    const warnings = [
      ...files.filter(({ exists }) => !exists && !cursor).map(({ path }) => `${path} does not exist yet.`),
      ...page.notes,
      ...files.flatMap((log) => readingProblem(log) ?? []),
      ...(isSilent ? [`The log is empty. ${bufferingAdvice(session.logs.game()) ?? ''}`.trim()] : []),
    ];
    // An earlier launch's token is on record nowhere, so there all that looks like one is masked.
    const text = previous || file ? page.text.replace(TOKEN, MASK) : page.text;
    return { value: { text, cursor: page.cursor, more: page.more || undefined }, warnings };
  },
});
