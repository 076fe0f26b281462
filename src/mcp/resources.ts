import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ErrorCode,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ReadResourceRequestSchema,
  type ReadResourceResult,
  SubscribeRequestSchema,
  UnsubscribeRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { GabsError, hasCode, nextAction, toGabsError } from '../base/errors.ts';
import { toJson } from '../base/json.ts';
import { mebibytes } from '../base/limits.ts';
import { mask, maskResult } from '../base/secrets.ts';
import type { Disposer } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import { BUILT_IN, listResources, readResource, resourceVersion } from '../calls/resources.ts';
import { rpcError } from './rpc-error.ts';

const RESOURCE_NOT_FOUND = -32002;
/** The SDK's client hangs up on a message over 10 MiB. */
const MAX_READ_BYTES = 8 * 1024 * 1024;
const MAX_SUBSCRIPTIONS = 256;
const WATCH_MS = 100;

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
  const code = hasCode(error, 'resource_not_found') ? RESOURCE_NOT_FOUND : ErrorCode.InternalError;
  return rpcError(code, mask(error.message), maskResult(error.toResult()));
}

async function read(agent: Agent, uri: string, signal: AbortSignal): Promise<ReadResourceResult> {
  const { content, json, mimeType } = await readResource(uri, { ...agent.request, signal, allow() {} });
  const body = Buffer.isBuffer(content)
    ? { blob: content.toString('base64') }
    : { text: json ?? (typeof content === 'string' ? content : toJson(content)) };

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

export function serveResources(server: Server, agent: Agent): Disposer {
  const { sessions } = agent.request;
  const versions = new Map<string, unknown>();
  let watcher: NodeJS.Timeout | undefined;

  // One look a tick turns a storm of events into one notice.
  function announceChanges(): void {
    for (const [uri, known] of versions) {
      try {
        const version = resourceVersion(sessions, uri);
        if (version === known) continue;
        versions.set(uri, version);
      } catch {
        // Its game has left the config.
        versions.delete(uri);
      }
      server.sendResourceUpdated({ uri }).catch(() => {});
    }
  }

  server.setRequestHandler(ListResourcesRequestSchema, async (_request, { signal }) => ({
    resources: (
      await Promise.all(sessions.connected().map((session) => listResources(session, signal)))
    ).flat(),
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: TEMPLATES }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }, { signal }) =>
    read(agent, params.uri, signal).catch((error: unknown) => Promise.reject(toMcpError(error))),
  );

  server.setRequestHandler(SubscribeRequestSchema, ({ params: { uri } }) => {
    try {
      if (versions.size >= MAX_SUBSCRIPTIONS)
        throw new GabsError(
          'too_large',
          `At most ${MAX_SUBSCRIPTIONS} resources can be subscribed. Unsubscribe from one.`,
        );
      versions.set(uri, resourceVersion(sessions, uri));
    } catch (error) {
      throw toMcpError(error);
    }
    watcher ??= setInterval(announceChanges, WATCH_MS);
    return {};
  });
  server.setRequestHandler(UnsubscribeRequestSchema, ({ params: { uri } }) => {
    versions.delete(uri);
    return {};
  });

  return () => clearInterval(watcher);
}
