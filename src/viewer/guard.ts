import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/**
 * Why a request is refused, if it is. A web page can make the user's browser talk to a local port, but cannot
 * choose Host or Origin, and another user of this machine lacks the token. Any port passes, for `ssh -L`.
 */
export function refusalOf(
  { headers, method }: IncomingMessage,
  query: URLSearchParams,
  token: string,
): { status: number; text: string } | undefined {
  if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(headers.host ?? ''))
    return { status: 403, text: 'The Host header does not name this machine.' };
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`)
    return { status: 403, text: 'Requests from other origins are refused.' };
  if (!timingSafeEqual(digest(query.get('token') ?? ''), digest(token)))
    return { status: 401, text: 'Open the whole address that "gabs view" printed, with its token.' };
  return method === 'GET' ? undefined : { status: 405, text: 'The viewer only reads.' };
}
