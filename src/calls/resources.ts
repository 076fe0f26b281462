import { GabsError, hasCode, nextAction } from '../base/errors.ts';
import { maskText } from '../base/secrets.ts';
import { atMost } from '../base/waiting.ts';
import type { GameResource, ResourceContent } from '../bridge/bridge.ts';
import { tailOf } from '../logs/files.ts';
import { CALL_MS, type Caller, requestFromGame } from '../session/call.ts';
import { BRIEF_WAIT_MS, ensureConnected } from '../session/reach.ts';
import type { Session } from '../session/session.ts';
import type { Sessions } from '../session/sessions.ts';
import { resourceRoot } from './reply/kept-results.ts';
import type { Request } from './tool.ts';

const RECENT_EVENTS = 100;
const LOG_BYTES = 256 * 1024;
const LIST_MS = 2000;
const JSON_TYPE = 'application/json';

export interface Resource extends ResourceContent {
  /** Set instead of `content` for a kept result, which is parsed only if need be. */
  json?: string;
  session?: Session;
}

interface BuiltIn {
  description: string;
  mimeType: string;
  read(session: Session): unknown;
  /** Changes whenever the content does. */
  version(session: Session): unknown;
}

export const BUILT_IN: Record<string, BuiltIn> = {
  state: {
    description: 'Whether the game is connected, with its capabilities and tool names',
    mimeType: JSON_TYPE,
    read: ({ id, connection, catalog }) => ({
      gameId: id,
      connected: connection !== undefined,
      toolCount: catalog.tools.length,
      capabilities: connection?.bridge.capabilities ?? {},
      availableTools: catalog.tools.map(({ gabpName }) => gabpName),
      lastUpdate: String(Math.floor(Date.now() / 1000)),
    }),
    version: ({ catalog }) => catalog,
  },
  'events/logs': {
    description: `The game's last ${RECENT_EVENTS} events; games_events has the rest`,
    mimeType: JSON_TYPE,
    read: ({ events }) => events.recent(RECENT_EVENTS),
    version: ({ events }) => events.last,
  },
  'logs/latest.log': {
    description: "The end of the game's output; games_logs has the rest",
    mimeType: 'text/plain',
    read: ({ logs }) => maskText(tailOf(logs.reload(), LOG_BYTES)),
    version: ({ logs }) =>
      logs
        .reload()
        .files.map(({ end }) => end)
        .join(),
  },
};

const builtIn = (path: string): BuiltIn | undefined =>
  Object.hasOwn(BUILT_IN, path) ? BUILT_IN[path] : undefined;
const isResultPath = (path: string): boolean => /^results\/\d+$/.test(path);

/** `gabp://game/` is dropped, unless that would hide the resource behind one of ours. */
function pathOf(modUri: string): string {
  const full = modUri.replace(/^gabp:\/\//, '').replace('://', '/');
  const short = full.replace(/^game\//, '');
  return builtIn(short) || isResultPath(short) ? full : short;
}

function notFound(uri: string, why: string, gameId?: string): GabsError {
  return new GabsError('resource_not_found', `There is no resource ${uri}. ${why}`, { uri }, [
    nextAction('games_read', gameId, 'List the resources'),
  ]);
}

export function locate(sessions: Sessions, uri: string): { session: Session; path: string } {
  const roots = [...sessions.config.usable().games.keys()].flatMap((id) =>
    [resourceRoot(id), `gab://${id}/`].map((root) => ({ id, root })),
  );
  const [match] = roots
    .filter(({ root }) => uri.startsWith(root))
    .sort((a, b) => b.root.length - a.root.length);
  if (!match) throw notFound(uri, 'A URI starts with gab://<gameId>/.');
  return { session: sessions.of(match.id), path: uri.slice(match.root.length) };
}

async function modResources({ connection }: Session, signal: AbortSignal): Promise<GameResource[]> {
  const listed = await atMost(LIST_MS, [signal], async (waiting) =>
    connection?.bridge.resources?.list(waiting),
  ).catch((error: unknown) => {
    if (!hasCode(error, 'game_error', 'connection_lost')) throw error;
  });
  return listed ?? [];
}

export async function listResources(session: Session, signal: AbortSignal): Promise<GameResource[]> {
  const root = resourceRoot(session.id);
  return [
    ...Object.entries(BUILT_IN).map(([path, { description, mimeType }]) => ({
      uri: root + path,
      name: `${session.id} ${path}`,
      description,
      mimeType,
    })),
    ...(await modResources(session, signal)).map((resource) => ({
      ...resource,
      uri: root + pathOf(resource.uri),
    })),
  ];
}

export async function readResource(
  uri: string,
  caller: Caller & Pick<Request, 'sessions' | 'kept'>,
): Promise<Resource> {
  const { sessions, kept } = caller;
  const json = kept.read(uri);
  if (json !== undefined) return { content: undefined, json, mimeType: JSON_TYPE };
  if (/^gab:\/\/.+\/results\/\d+$/.test(uri)) {
    throw notFound(
      uri,
      'Kept results are forgotten, oldest first, and when GABS restarts. Make the call again, with select or maxBytes.',
    );
  }

  const { session, path } = locate(sessions, uri);
  const own = builtIn(path);
  if (own) return { content: own.read(session), mimeType: own.mimeType };

  const connected = await ensureConnected(session, BRIEF_WAIT_MS, caller.signal);
  const { resources } = connected.connection.bridge;
  if (!resources)
    throw new GabsError(
      'unsupported',
      `Game "${session.id}" has no resources of its own. Use its tools, or games_state.`,
    );
  const [bare = path, query = ''] = path.split(/(?=\?)/);
  const listed = (await modResources(session, caller.signal)).find((resource) =>
    [path, bare].includes(pathOf(resource.uri)),
  );
  const candidates = listed
    ? [listed.uri.includes('?') ? listed.uri : listed.uri + query]
    : [`gabp://game/${path}`, `gabp://${path}`];

  for (const candidate of candidates) {
    try {
      const send = (signal: AbortSignal): Promise<ResourceContent> => resources.read(candidate, signal);
      const { content, mimeType = listed?.mimeType } = await requestFromGame(
        session,
        connected,
        { timeoutMs: CALL_MS, send },
        caller,
      );
      return { content, mimeType, session };
    } catch (error) {
      if (!hasCode(error, 'resource_not_found') && (listed || !hasCode(error, 'game_error'))) throw error;
    }
  }
  throw notFound(uri, 'The game does not have it.', session.id);
}

/** A value that differs whenever the resource may have changed. GABP cannot watch a mod's own, so any activity counts. */
export function resourceVersion(sessions: Sessions, uri: string): unknown {
  const { session, path } = locate(sessions, uri);
  const own = builtIn(path);
  if (own || isResultPath(path)) return own?.version(session);
  return `${session.events.last} ${session.actions} ${session.connection !== undefined}`;
}
