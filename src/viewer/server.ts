import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { GabsError, messageOf } from '../base/errors.ts';
import { isSameSecret, whyForeign } from '../base/http-guard.ts';
import { toJson } from '../base/json.ts';
import type { ConfigStore } from '../config/store.ts';
import { hostPlatform } from '../os/host.ts';
import { isFromOwnUser } from '../os/own-connection.ts';
import { pageDocument } from '../pages/document.ts';
import type { Update } from './api.ts';
import { LiveGames } from './live.ts';
import { findSource } from './sources.ts';
import { TraceList } from './trace-list.ts';

const RECORDS_AT_ONCE = 100;
const PAGE_MAY_USE = "img-src 'self' blob: data:; connect-src 'self'";

export interface Viewer {
  url: string;
  close(): void;
}

interface Answer {
  status?: number;
  type: string;
  body: string | Buffer;
  /** A picture is named after its content, so it never changes. */
  isLasting?: boolean;
}

/** Any port passes, for `ssh -L`. */
const isOwnHost = (host = ''): boolean => /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(host);

const text = (status: number, body: string): Answer => ({ status, type: 'text/plain; charset=utf-8', body });
const json = (value: unknown): Answer => ({ type: 'application/json', body: toJson(value) });

async function answer(url: URL, traces: TraceList, live: LiveGames, signal: AbortSignal): Promise<Answer> {
  const given = (name: string): string => url.searchParams.get(name) ?? '';

  if (url.pathname === '/api/rows') {
    const listed = traces.list();
    const wanted = given('trace');
    const key = traces.open(wanted) ? wanted : listed[0]?.key;
    const trace = key && traces.open(key);
    if (!trace) return json(null);

    const { header, folder } = trace.reader;
    const from = key === given('have') ? Number(given('from')) || 0 : 0;
    const rows = trace.rows(from, live.unrecorded(header, folder));
    const state = live.stateOf(header, trace.isConnected);
    const running = state.isLive ? trace.running((pid) => hostPlatform.isAlive(pid)) : [];
    return json({ key, header, traces: listed, ...rows, running, ...state } satisfies Update);
  }

  const trace = traces.open(given('trace'));
  if (!trace) return text(404, 'There is no such trace.');
  switch (url.pathname) {
    case '/api/records':
      return json(
        given('ids')
          .split(',', RECORDS_AT_ONCE)
          .map((id) => trace.record(Number(id)) ?? null),
      );
    case '/api/search':
      return json(await trace.search(given('q'), signal));
    case '/api/picture': {
      const body = trace.reader.picture(given('name'));
      const type = `image/${extname(given('name')).slice(1).replace('jpg', 'jpeg')}`;
      return body ? { type, body, isLasting: true } : text(404, 'The trace no longer has this picture.');
    }
    case '/api/live':
      return { type: 'image/png', body: await live.capture(trace.reader.header, signal) };
    default:
      return text(404, 'There is no such page.');
  }
}

/** `typed` is a game's id or a trace's path. */
export async function serveViewer(
  typed: string | undefined,
  config: ConfigStore,
  port: number,
): Promise<Viewer> {
  const token = randomBytes(16).toString('hex');
  const { html, policy } = pageDocument('viewer', { title: 'GABS', allowed: PAGE_MAY_USE });
  const traces = new TraceList(findSource(typed, config));
  const live = new LiveGames(config);

  async function route(request: IncomingMessage, signal: AbortSignal): Promise<Answer> {
    const url = new URL(`http://viewer${request.url}`);
    const foreign = whyForeign(request.headers, isOwnHost, (origin, host) => origin === `http://${host}`);
    if (foreign) return text(403, foreign);
    if (!isSameSecret(url.searchParams.get('token') ?? '', token))
      return text(401, 'Open the whole address that "gabs view" printed, with its token.');
    if (request.method !== 'GET') return text(405, 'The viewer only reads.');
    // Opening a browser shows the token on a command line. Under WSL, Windows's browser comes through root's relay.
    if (!process.env.WSL_DISTRO_NAME && (await isFromOwnUser(request.socket)) === false)
      return text(403, 'The viewer serves only the user who started it.');
    if (url.pathname === '/') return { type: 'text/html; charset=utf-8', body: html };
    return answer(url, traces, live, signal);
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.once('close', () => gone.abort());
    const failed = (error: unknown): Answer => text(500, messageOf(error));
    const { status = 200, type, body, isLasting } = await route(request, gone.signal).catch(failed);

    response.writeHead(status, {
      'Content-Type': type,
      'Cache-Control': isLasting ? 'private, max-age=86400' : 'no-store',
      'Content-Security-Policy': `${policy}; frame-ancestors 'none'`,
      'Cross-Origin-Resource-Policy': 'same-origin',
      'Referrer-Policy': 'no-referrer',
      'X-Content-Type-Options': 'nosniff',
    });
    response.end(body);
  }

  const server = createServer((request, response) => void respond(request, response));
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new GabsError(
      'invalid_argument',
      `The viewer cannot listen on port ${port}: ${messageOf(error)}. Choose another, or leave --port out.`,
    );
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
