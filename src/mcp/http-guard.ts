import type { IncomingMessage } from 'node:http';
import { isIPv4, type Socket } from 'node:net';
import { basename } from 'node:path';
import { GabsError } from '../base/errors.ts';
import { isSameSecret, whyForeign } from '../base/http-guard.ts';
import type { ConfigStore } from '../config/store.ts';
import { isFromOwnUser } from '../os/own-connection.ts';

export interface Address {
  /** Empty for every interface. */
  host: string;
  port: number;
}

export interface Refusal {
  status: number;
  error: string;
}

export function parseAddress(text: string): Address {
  const [, host = 'localhost', port] =
    /^(?:\[?([^\]]*?)\]?:)?(\d{1,5})$/.exec(text.trim().replace(/^http:\/\/|\/(mcp)?$/g, '')) ?? [];
  if (port === undefined || Number(port) > 65_535)
    throw new GabsError(
      'invalid_argument',
      `"${text}" is not an address. Write host:port, as in localhost:8080.`,
    );
  return { host, port: Number(port) };
}

const isLoopback = (host: string): boolean =>
  ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith('127.'));

const urlOf = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);
const hostOf = (header = 'localhost'): URL | undefined => urlOf(`http://${header}`);

/** Why the server may not run with the config as it is. Checked at start and on every request, since the config reloads. */
export function configObstacle(config: ConfigStore, { host }: Address): GabsError | undefined {
  const { settings, misspeltApiKey } = config.usable();
  if (settings.apiKey) return undefined;
  if (misspeltApiKey) return new GabsError('config_invalid', `${config.path}: ${misspeltApiKey}`);
  return isLoopback(host)
    ? undefined
    : new GabsError(
        'config_invalid',
        `Listening beyond loopback needs "apiKey" in ${config.path}. Set one, or listen on localhost.`,
      );
}

export function checkOrigin({ headers }: IncomingMessage, address: Address): Refusal | undefined {
  const error = whyForeign(
    headers,
    (header) => {
      const host = hostOf(header);
      // Beyond loopback the machine may go by any name, and the API key is the guard.
      return host !== undefined && (!isLoopback(address.host) || isLoopback(host.hostname));
    },
    (header, host) => {
      const origin = urlOf(header);
      return origin !== undefined && (isLoopback(origin.hostname) || origin.host === hostOf(host)?.host);
    },
  );
  return error ? { status: 403, error } : undefined;
}

/** A caller can run code in a game, and so as us. */
async function checkUser(socket: Socket, config: ConfigStore): Promise<Refusal | undefined> {
  const isOwn = await isFromOwnUser(socket);
  if (isOwn) return undefined;

  const cause =
    isOwn === undefined
      ? 'This system does not tell which user is calling'
      : 'The caller is another user of this machine';
  return {
    status: 401,
    error: `${cause}, so a key is needed. Set "apiKey" in ${basename(config.path)}, and send it.`,
  };
}

export async function checkKey(
  { headers, socket }: IncomingMessage,
  config: ConfigStore,
  address: Address,
): Promise<Refusal | undefined> {
  const obstacle = configObstacle(config, address);
  if (obstacle) return { status: 503, error: 'The config has no usable apiKey.' };

  const { apiKey } = config.settings;
  if (!apiKey) return checkUser(socket, config);
  if (isSameSecret(headers.authorization ?? '', `Bearer ${apiKey}`)) return undefined;
  return { status: 401, error: 'Send the header "Authorization: Bearer <apiKey>".' };
}
