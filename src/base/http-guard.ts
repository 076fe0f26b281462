import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';

export const isLoopback = (host: string): boolean =>
  ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith('127.'));

const urlOf = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);

/**
 * Why a request is not for us, if it is not. A web page can make the user's browser talk to a local port, but
 * cannot choose Host or Origin. Any port passes, for `ssh -L`.
 */
export function whyForeign(
  headers: IncomingHttpHeaders,
  allowed: { anyHost?: boolean; localPages?: boolean } = {},
): string | undefined {
  const host = urlOf(`http://${headers.host ?? 'localhost'}`);
  if (!host || !(allowed.anyHost || isLoopback(host.hostname)))
    return 'The Host header does not name this machine.';
  if (headers.origin === undefined) return undefined;
  const origin = urlOf(headers.origin);
  const isOurs = origin && (origin.host === host.host || (allowed.localPages && isLoopback(origin.hostname)));
  return isOurs ? undefined : 'Requests from other origins are refused.';
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** It takes as long however much of a guess is right. */
export const isSameSecret = (given: string, secret: string): boolean =>
  timingSafeEqual(digest(given), digest(secret));
