import { randomBytes, randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import * as z from 'zod';
import { GabsError, nextAction } from '../../base/errors.ts';
import { toJson } from '../../base/json.ts';
import { rememberToken } from '../../base/secrets.ts';
import type { Settings } from '../../config/schema.ts';
import { writeWhole } from '../../config/write.ts';
import type { GameHome } from '../game-home.ts';
import { reservePort } from './port-reservations.ts';

export interface Endpoint {
  port: number;
  token: string;
}

interface Range {
  min: number;
  max: number;
}

const DEFAULT_RANGES: Range[] = [
  // An outgoing connection could take the port before the game does. Linux gives them none of these, and Windows last.
  [61_000, 65_535],
  [49_152, 60_999],
  [32_768, 49_151],
  [8000, 8999],
  [9000, 9999],
  [10_000, 19_999],
  [20_000, 29_999],
  [30_000, 32_767],
].map(([min = 0, max = 0]) => ({ min, max }));

const PROBE_MS = 500;

const bridgeFileSchema = z.object({
  port: z.int().min(1).max(65_535),
  token: z.string().min(1),
  gameId: z.string().optional(),
});

export const bridgePath = ({ folder }: GameHome): string => join(folder, 'bridge.json');

/** The endpoint of the last launch. The file is only a cache, so a damaged one counts as none. */
export function readBridgeFile(home: GameHome): Endpoint | undefined {
  try {
    const { port, token, gameId } = bridgeFileSchema.parse(
      JSON.parse(readFileSync(bridgePath(home), 'utf8')),
    );
    rememberToken(token);
    return !gameId || gameId === home.gameId ? { port, token } : undefined;
  } catch {
    return undefined;
  }
}

export function writeBridgeFile(
  home: GameHome,
  endpoint: Endpoint,
  more: { profile?: string; configRevision: string },
): void {
  const content = { ...endpoint, gameId: home.gameId, ...more, startedAt: new Date().toISOString() };
  writeWhole(bridgePath(home), `${toJson(content, 2)}\n`);
}

/** A fresh token, on the port of the last launch unless `reset`. */
export async function chooseEndpoint(
  home: GameHome,
  settings: Settings,
  reset: boolean,
  signal: AbortSignal,
): Promise<Endpoint> {
  const token = randomBytes(32).toString('hex');
  rememberToken(token);

  const cached = readBridgeFile(home)?.port;
  if (cached && !reset && (await reservePort(cached, home.folder))) {
    if (await canBind(cached)) return { port: cached, token };
    // With no listener, an outgoing connection or the system has the port, and another will do.
    if (await hasListener(cached)) {
      throw new GabsError(
        'endpoint_unavailable',
        `Port ${cached}, which "${home.gameId}" used last, is taken. An earlier copy of the game may still be running.`,
        { gameId: home.gameId, status: 'endpoint_cache_in_use', port: cached },
        [nextAction('games_start', home.gameId, 'Start on a new port', { resetEndpoint: true })],
      );
    }
  }

  const custom = settings.portRanges?.customRanges;
  const port = await freePort(custom?.length ? custom : DEFAULT_RANGES, home, signal);
  if (port) return { port, token };

  const detail = 'No port in the configured ranges is free';
  throw new GabsError('endpoint_unavailable', `${detail}. Widen portRanges.customRanges.`, {
    gameId: home.gameId,
    detail,
  });
}

/** One that is reserved for another game is the last resort. */
async function freePort(ranges: Range[], home: GameHome, signal: AbortSignal): Promise<number | undefined> {
  let reserved: number | undefined;

  for (const { min, max } of ranges.filter(
    (range) => range.min >= 1 && range.max <= 65_535 && range.min <= range.max,
  )) {
    const size = max - min + 1;
    const offset = randomInt(size);
    for (let step = 0; step < size; step++) {
      signal.throwIfAborted();
      const port = min + ((offset + step) % size);
      if (!(await canBind(port))) continue;
      if (await reservePort(port, home.folder)) return port;
      reserved ??= port;
    }
  }
  return reserved;
}

/** Connects only where it has to, since some mods take a dropped connection badly. */
export const isServed = async (port: number): Promise<boolean> => !(await canBind(port)) && hasListener(port);

function canBind(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.once('error', () => resolve(false));
    server.listen({ port, host: '127.0.0.1', exclusive: true }, () => server.close(() => resolve(true)));
  });
}

function hasListener(port: number): Promise<boolean> {
  const socket = connect({ port, host: '127.0.0.1', timeout: PROBE_MS });
  return new Promise<boolean>((resolve) => {
    socket.once('connect', () => resolve(true));
    socket.once('error', () => resolve(false));
    socket.once('timeout', () => resolve(false));
  }).finally(() => socket.destroy());
}
