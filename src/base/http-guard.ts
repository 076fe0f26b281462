import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

/**
 * Why a request is not for us, if it is not. A web page can make the user's browser talk to a local port, but
 * cannot choose Host or Origin.
 */
export function whyForeign(
  { host, origin }: IncomingHttpHeaders,
  isOwnHost: (host: string | undefined) => boolean,
  isOwnOrigin: (origin: string, host: string | undefined) => boolean,
): string | undefined {
  if (!isOwnHost(host)) return 'The Host header does not name this machine.';
  return origin === undefined || isOwnOrigin(origin, host)
    ? undefined
    : 'Requests from other origins are refused.';
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** It takes as long however much of a guess is right. */
export const isSameSecret = (given: string, secret: string): boolean =>
  timingSafeEqual(digest(given), digest(secret));
