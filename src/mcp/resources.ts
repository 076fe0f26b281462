import {
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { GabsError, hasCode, nextAction, toGabsError } from '../base/errors.ts';
import { toJson, toPlain } from '../base/json.ts';
import { mebibytes } from '../base/limits.ts';
import { mask, maskResult } from '../base/secrets.ts';
import type { Disposer } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import { BUILT_IN, listResources, locate, readResource } from '../calls/resources.ts';
import type { Sessions } from '../session/sessions.ts';
import type { Notices } from './notices.ts';

/** The SDK's client hangs up on a message over 10 MiB. */
const MAX_READ_BYTES = 8 * 1024 * 1024;

const TEMPLATES = [
  ...Object.entries(BUILT_IN).map(([path, { description, mimeType }]) => ({
    uriTemplate: `gab://{gameId}/${path}`,
    name: path,
    description,
    mimeType,
  })),
  {
    uriTemplate: 'gab://{gameId}/results/{n}',
    name: 'results',
    description: 'The whole of a result that was shortened',
    mimeType: 'application/json',
  },
  { uriTemplate: 'gab://{gameId}/{+path}', name: 'mod', description: "A resource of the game's mod" },
];

function toMcpError(thrown: unknown): Error {
  const error = toGabsError(thrown);
  const code = hasCode(error, 'resource_not_found')
    ? ProtocolErrorCode.InvalidParams
    : ProtocolErrorCode.InternalError;
  return new ProtocolError(code, mask(error.message), toPlain(maskResult(error.toResult())).value);
}

async function read(agent: Agent, uri: string, signal: AbortSignal): Promise<ReadResourceResult> {
  const { content, json, mimeType } = await readResource(uri, { ...agent.request, signal, allow() {} });
  const body = Buffer.isBuffer(content)
    ? { blob: content.toString('base64') }
    : { text: json ?? (typeof content === 'string' ? toPlain(content).value : toJson(content)) };

  if (Buffer.byteLength(toJson(body)) > MAX_READ_BYTES) {
    throw new GabsError(
      'too_large',
      `${uri} is over ${mebibytes(MAX_READ_BYTES)}. Use games_read, with select or offset.`,
      {},
      [nextAction('games_read', undefined, 'Read it in parts', { uri, offset: 0 })],
    );
  }
  const fallback =
    'blob' in body
      ? 'application/octet-stream'
      : typeof content === 'string'
        ? 'text/plain'
        : 'application/json';
  return { contents: [{ uri, mimeType: mimeType ?? fallback, ...body }] };
}

/** Returns what ends the connection's subscriptions. */
export function serveResources(
  server: Server,
  sessions: Sessions,
  notices: Notices,
  agentOf: (context: ServerContext) => Agent,
): Disposer {
  server.setRequestHandler('resources/list', async (_request, { mcpReq: { signal } }) => ({
    resources: toPlain(
      await Promise.all(sessions.connected().map((session) => listResources(session, signal))),
    ).value.flat(),
  }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: TEMPLATES }));
  server.setRequestHandler('resources/read', ({ params }, context) =>
    read(agentOf(context), params.uri, context.mcpReq.signal).catch((error: unknown) =>
      Promise.reject(toMcpError(error)),
    ),
  );

  // Revision 2026-07-28 has `subscriptions/listen` for these two, which each transport sees to.
  const subscriptions = new Map<string, Disposer>();
  server.setRequestHandler('resources/subscribe', ({ params: { uri } }) => {
    try {
      locate(sessions, uri);
      if (!subscriptions.has(uri)) subscriptions.set(uri, notices.watch([uri]));
    } catch (error) {
      throw toMcpError(error);
    }
    return {};
  });
  server.setRequestHandler('resources/unsubscribe', ({ params: { uri } }) => {
    subscriptions.get(uri)?.();
    subscriptions.delete(uri);
    return {};
  });

  return () => {
    for (const unsubscribe of subscriptions.values()) unsubscribe();
  };
}
