import type { Socket } from 'node:net';
import { atMost } from '../base/waiting.ts';
import { hostPlatform } from './host.ts';

const LOOKUP_MS = 5000;
const known = new WeakSet<Socket>();

/** Whether a connection on loopback comes from our own user; nothing where the system does not tell. */
export async function isFromOwnUser(socket: Socket): Promise<boolean | undefined> {
  if (known.has(socket)) return true;
  const ends = { ourPort: socket.localPort ?? 0, theirPort: socket.remotePort ?? 0 };
  const isOwn = await atMost(LOOKUP_MS, [], (signal) => hostPlatform.isOwnConnection(ends, signal));
  if (isOwn) known.add(socket);
  return isOwn;
}
