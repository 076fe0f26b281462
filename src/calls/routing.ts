import { GabsError, hasCode, nextAction } from '../base/errors.ts';
import { closest } from '../base/suggest.ts';
import type { MirroredTool } from '../session/link/catalog.ts';
import { hasGamePrefix } from '../session/link/names.ts';
import {
  BRIEF_WAIT_MS,
  type Connected,
  ensureConnected,
  isWindowTool,
  reachWindow,
  refreshTools,
} from '../session/reach.ts';
import type { Session } from '../session/session.ts';
import { chooseGame } from './choose-game.ts';
import { nameRow, searchTools } from './search/search.ts';
import type { Context } from './tool.ts';

const RELIST_MS = 10_000;
const MAX_CANDIDATES = 10;

export interface Reached extends Connected {
  session: Session;
}

/** Connects by the link that offers `tool`, or else by the game's main one. */
export async function reach(session: Session, context: Context, tool?: string): Promise<Reached> {
  if (context.bridgeWaitMs) context.allow(context.bridgeWaitMs);
  return {
    session,
    ...(await ensureConnected(session, context.bridgeWaitMs ?? BRIEF_WAIT_MS, context.signal, tool)),
  };
}

/** Connects to the game that a game-bound call means. */
export async function reachGame(gameId: string | undefined, context: Context): Promise<Reached> {
  const session = await chooseGame(gameId, context);
  context.bind(session);
  return reach(session, context);
}

/** Connects by every link that answers. Returns why the main one did not, if another has tools to offer. */
export async function reachCatalog(session: Session, context: Context): Promise<GabsError | undefined> {
  const obstacle = await reach(session, context).then(
    () => undefined,
    (error: unknown) => {
      if (!hasCode(error, 'bridge_not_connected')) throw error;
      return error;
    },
  );
  await reachWindow(session, context.signal);
  if (obstacle && !session.run?.isConnected) throw obstacle;
  return obstacle;
}

/** Connects to each running game that allows it, and returns why the others did not. */
export async function reachAll(running: Session[], context: Context): Promise<GabsError[]> {
  const attempts = await Promise.allSettled(running.map((session) => reachCatalog(session, context)));
  context.signal.throwIfAborted();
  return attempts.flatMap((attempt) =>
    attempt.status === 'fulfilled'
      ? (attempt.value ?? [])
      : attempt.reason instanceof GabsError
        ? attempt.reason
        : [],
  );
}

function connectedOwner(name: string, { sessions }: Context): Session | undefined {
  const connected = sessions.connected();
  const qualified = connected.filter(({ catalog }) => catalog.findQualified(name));
  const owners = qualified.length > 0 ? qualified : connected.filter(({ catalog }) => catalog.find(name));
  if (owners.length <= 1) return owners[0];

  const candidates = owners.map(({ catalog }) => nameRow(catalog.find(name) as MirroredTool, false));
  throw new GabsError(
    'ambiguous_tool',
    `Several games have a tool "${name}". Give gameId, or use a full name.`,
    { requested: name, candidates },
  );
}

/** The game that a tool name belongs to, whether or not that game is running. */
export async function gameOfTool(
  name: string,
  gameId: string | undefined,
  context: Context,
): Promise<Session> {
  const { sessions, signal } = context;
  if (gameId) return sessions.find(gameId);

  const known = connectedOwner(name, context);
  if (known) return known;

  const running = await sessions.running(signal);
  const [prefixed] = [...sessions.config.usable().games.keys()]
    .filter((id) => hasGamePrefix(name, id))
    .sort((a, b) => b.length - a.length);
  if (prefixed && running.includes(sessions.of(prefixed))) return sessions.of(prefixed);

  // With one game there is nothing to find out, and its window must not wait for its mod.
  if (running.length === 1 && !prefixed && isWindowTool(name)) return running[0] as Session;

  const obstacles = await reachAll(running, context);
  const owner = connectedOwner(name, context) ?? (prefixed ? sessions.of(prefixed) : undefined);
  if (owner) return owner;

  const mistypedCore = /^games[._]/.test(name);
  if (obstacles[0] && !mistypedCore) throw obstacles[0];
  if (!mistypedCore && (running.length === 1 || (running.length === 0 && /[./]/.test(name))))
    return chooseGame(undefined, context);
  throw await toolNotFound(name, undefined, context);
}

/** Mods add tools without announcing them, so an unknown name is worth one fresh list. */
export async function findMirrored(
  name: string,
  { session, connection }: Reached,
  context: Context,
): Promise<MirroredTool | undefined> {
  if (!session.catalog.find(name)) {
    await refreshTools(session, connection, RELIST_MS, context.signal).catch((error: unknown) => {
      if (!hasCode(error, 'connection_lost')) throw error;
      throw error.with({ gameId: session.id, mayHaveRun: false });
    });
  }
  return session.catalog.find(name);
}

export async function toolNotFound(
  requested: string,
  session: Session | undefined,
  { sessions }: Context,
): Promise<GabsError> {
  const catalogs = (session ? [session] : sessions.connected()).map(({ catalog }) => catalog);
  const tools = catalogs.flatMap((catalog) => catalog.tools);

  const spellings = new Map(
    tools.flatMap((tool): [string, MirroredTool][] => [
      [tool.name, tool],
      [tool.gabpName, tool],
    ]),
  );
  const bySpelling = closest(requested, spellings.keys(), MAX_CANDIDATES).map(
    (name) => spellings.get(name) as MirroredTool,
  );
  const similar =
    bySpelling.length > 0
      ? bySpelling
      : (await searchTools(catalogs, requested.slice(0, 200).replace(/[./_-]/g, ' '))).slice(0, 5);

  const core = session ? [] : closest(requested, sessions.options.reservedNames, 3).map((name) => ({ name }));
  const candidates = [...core, ...[...new Set(similar)].map((tool) => nameRow(tool, true))].slice(
    0,
    MAX_CANDIDATES,
  );
  const hint = candidates[0]
    ? ` Did you mean "${candidates[0].name}"?`
    : catalogs.length === 0
      ? ' No game is connected, so there are no game tools yet.'
      : '';

  return new GabsError(
    'tool_not_found',
    `There is no tool "${requested.slice(0, 200)}".${hint}`,
    { requested: requested.slice(0, 200), gameId: session?.id, availableTotal: tools.length, candidates },
    [
      catalogs.length > 0
        ? nextAction('games_tool_names', session?.id, 'Search the tools', { brief: true })
        : nextAction('games_list', undefined, 'See the games'),
    ],
  );
}
