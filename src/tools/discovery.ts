import * as z from 'zod';
import { GabsError, nextAction } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { takePage } from '../calls/reply/paging.ts';
import { findMirrored, gameOfTool, reach, reachAll, reachCatalog, toolNotFound } from '../calls/routing.ts';
import { type Found, findTools, nameRow, namesOf } from '../calls/search/search.ts';
import { type Context, defineTool, optionalGameId, type Tool, type ToolOutput } from '../calls/tool.ts';
import type { Catalog, MirroredTool } from '../session/link/catalog.ts';
import { isUnreachable, refreshTools } from '../session/reach.ts';

/** A search does not wait long for a mod that is busy. */
const RELIST_MS = 1000;

const pageInput = z.strictObject({
  gameId: optionalGameId,
  query: z.string().optional().describe('Plain words, or part of a name'),
  prefix: z.string().optional(),
  limit: z.int().min(1).optional(),
  cursor: z.string().optional(),
});

function detailRow(mirrored: MirroredTool): JsonObject {
  const { description, inputSchema, outputSchema = null } = mirrored.tool;
  return {
    ...nameRow(mirrored, false),
    description: `${description} (Game: ${mirrored.gameId})`.trim(),
    inputSchema,
    outputSchema,
  };
}

/** As in Go GABS, having no tools to show is not an error; the page says why. */
async function catalogsFor(
  reference: string | undefined,
  context: Context,
): Promise<{ gameId?: string; catalogs: Catalog[]; obstacle?: GabsError }> {
  const { sessions, signal } = context;
  if (!reference) {
    const [obstacle] = await reachAll(await sessions.running(signal), context);
    const catalogs = sessions.connected().map(({ catalog }) => catalog);
    const nothingRuns = new GabsError('game_not_running', 'No game is running.', {}, [
      nextAction('games_list', undefined, 'See the games'),
    ]);
    return { catalogs, obstacle: obstacle ?? (catalogs.length === 0 ? nothingRuns : undefined) };
  }

  const session = sessions.find(reference);
  try {
    const obstacle = await reachCatalog(session, context);
    return { gameId: session.id, catalogs: [session.catalog], obstacle };
  } catch (error) {
    if (!isUnreachable(error)) throw error;
    return { gameId: session.id, catalogs: [], obstacle: error };
  }
}

/** Mods add tools without announcing them, so a search looks at a fresh list. */
async function relist(gameId: string | undefined, { sessions, signal }: Context): Promise<void> {
  const chosen = gameId ? [sessions.find(gameId)] : sessions.connected();
  // Whatever goes wrong here shows when the game is reached.
  await Promise.allSettled(
    chosen.map(
      (session) => session.connection && refreshTools(session, session.connection, RELIST_MS, signal),
    ),
  );
}

async function page(
  args: z.infer<typeof pageInput> & { namesOnly?: boolean },
  row: (tool: MirroredTool) => JsonObject,
  context: Context,
  echo: JsonObject = {},
): Promise<ToolOutput> {
  const query = args.query?.trim() || undefined;
  const prefix = args.prefix?.trim() || undefined;
  if (!args.cursor) await relist(args.gameId, context);
  const { gameId, catalogs, obstacle } = await catalogsFor(args.gameId, context);

  const all = catalogs.flatMap(({ tools }) => tools);
  const { tools: found, isWeak }: Found = query
    ? await findTools(catalogs, query)
    : { tools: all, isWeak: false };
  const matches = prefix
    ? found.filter((tool) => namesOf(tool).some((name) => name.startsWith(prefix.toLowerCase())))
    : found;

  const offset = Number(args.cursor || 0);
  if (!Number.isInteger(offset) || offset < 0 || offset > matches.length) {
    throw new GabsError(
      'invalid_argument',
      `The cursor must be a nextCursor from 0 to ${matches.length}. Leave it out to start again.`,
    );
  }

  // With several games, only the full name says whose a tool is.
  const spelling = (tool: MirroredTool): string => (catalogs.length > 1 ? tool.name : tool.gabpName);
  const wanted = matches.slice(offset, offset + (args.limit ?? matches.length));
  const rows = takePage<MirroredTool, unknown>(wanted, args.namesOnly ? spelling : row, context);
  const next = offset + rows.length;
  const nextCursor = next < matches.length ? String(next) : '';

  const why = catalogs.length === 0 &&
    obstacle && { code: obstacle.code, message: obstacle.message, nextActions: obstacle.nextActions };
  const listAll = nextAction('games_tool_names', gameId, 'No close match; list every name', {
    namesOnly: true,
  });
  const advice = all.length > 0 && (isWeak || matches.length === 0) && { nextActions: [listAll] };
  const listing = args.namesOnly
    ? { names: rows, nextCursor: nextCursor || undefined }
    : {
        gameId: gameId ?? (rows.length === 0 ? '' : undefined),
        availableTotal: all.length,
        total: matches.length,
        returned: rows.length,
        nextCursor,
        ...(rows.length > 0 && { query, prefix, ...echo }),
        tools: rows,
      };
  return {
    fromGame: true,
    warnings: obstacle && catalogs.length > 0 ? [obstacle.message] : [],
    value: { ...listing, ...advice, ...why },
  };
}

const names = defineTool({
  name: 'games_tool_names',
  description: "Search or list the games' tools, best match first.",
  effect: 'reads',
  input: pageInput.extend({
    brief: z.boolean().optional().describe('Add one-line summaries'),
    namesOnly: z.boolean().optional().describe('Just the names, all of them'),
  }),
  run: ({ brief = false, ...args }, context) =>
    page(
      { ...args, limit: args.limit ?? (args.namesOnly ? undefined : 50) },
      (tool) => nameRow(tool, brief),
      context,
      {
        brief: brief || undefined,
      },
    ),
});

const tools = defineTool({
  name: 'games_tools',
  description: 'List game tools with their full schemas. Large: prefer games_tool_names.',
  effect: 'reads',
  input: pageInput,
  run: (args, context) => page(args, detailRow, context),
});

const detail = defineTool({
  name: 'games_tool_detail',
  description: "One game tool's description and schemas.",
  effect: 'reads',
  input: z.strictObject({ tool: z.string().trim().min(1), gameId: optionalGameId }),

  async run({ tool, gameId }, context) {
    const reached = await reach(await gameOfTool(tool, gameId, context), context, tool);
    const mirrored = await findMirrored(tool, reached, context);
    if (!mirrored) throw await toolNotFound(tool, reached.session, context);
    return { value: detailRow(mirrored), fromGame: true };
  },
});

export const discoveryTools: Tool[] = [names, tools, detail];
