import * as z from 'zod';
import { GabsError, hasCode, nextAction } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { takePage } from '../calls/paging.ts';
import { findMirrored, gameOfTool, reach, reachAll, reachCatalog, toolNotFound } from '../calls/routing.ts';
import { nameRow, namesOf, searchTools } from '../calls/search.ts';
import { type Context, defineTool, optionalGameId, type Tool, type ToolOutput } from '../calls/tool.ts';
import type { Catalog, MirroredTool } from '../session/link/catalog.ts';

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
    if (
      !hasCode(
        error,
        'game_not_running',
        'bridge_not_connected',
        'unsupported',
        'blocked_by_active_runtime_owner',
      )
    )
      throw error;
    return { gameId: session.id, catalogs: [], obstacle: error };
  }
}

async function page(
  args: z.infer<typeof pageInput>,
  row: (tool: MirroredTool) => JsonObject,
  context: Context,
  echo: JsonObject = {},
): Promise<ToolOutput> {
  const query = args.query?.trim() || undefined;
  const prefix = args.prefix?.trim() || undefined;
  const { gameId, catalogs, obstacle } = await catalogsFor(args.gameId, context);

  const all = catalogs.flatMap(({ tools }) => tools);
  const found = query ? await searchTools(catalogs, query) : all;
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

  const tools = takePage(matches.slice(offset, offset + (args.limit ?? matches.length)), row, context);
  const next = offset + tools.length;
  const why = obstacle && {
    code: obstacle.code,
    message: obstacle.message,
    nextActions: obstacle.nextActions,
  };
  return {
    fromGame: true,
    warnings: obstacle && catalogs.length > 0 ? [obstacle.message] : [],
    value: {
      gameId: gameId ?? (tools.length === 0 ? '' : undefined),
      availableTotal: all.length,
      total: matches.length,
      returned: tools.length,
      nextCursor: next < matches.length ? String(next) : '',
      ...(tools.length > 0 && { query, prefix, ...echo }),
      tools,
      ...(catalogs.length === 0 && why),
    },
  };
}

const names = defineTool({
  name: 'games_tool_names',
  description: "Search or list the games' tools, best match first.",
  effect: 'reads',
  input: pageInput.extend({ brief: z.boolean().optional().describe('Add one-line summaries') }),
  run: ({ brief = false, limit = 50, ...args }, context) =>
    page({ ...args, limit }, (tool) => nameRow(tool, brief), context, { brief: brief || undefined }),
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
