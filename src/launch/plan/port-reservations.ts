// A port that was handed to a game tests as free while that game boots. Holding the UDP port of the same
// number tells every other GABS to keep off it, and the system lets go if this one dies.

import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';

const MOST_HELD = 64;
const HELD_MS = 60_000;

const held = new Map<number, { owner: string; socket: Socket; timer: NodeJS.Timeout }>();

function release(port: number): void {
  clearTimeout(held.get(port)?.timer);
  held.get(port)?.socket.close();
  held.delete(port);
}

/** For a game that has been reached, or has ended. */
export function releasePortsOf(owner: string): void {
  for (const [port, reservation] of held) if (reservation.owner === owner) release(port);
}

/** False if the port has lately been given to another game, here or in another process. */
export async function reservePort(port: number, owner: string): Promise<boolean> {
  const known = held.get(port);
  if (known?.owner === owner) known.timer.refresh();
  if (known) return known.owner === owner;

  const socket = createSocket('udp4').unref();
  try {
    await once(socket.bind({ port, address: '127.0.0.1', exclusive: true }), 'listening');
  } catch {
    socket.close();
    return false;
  }
  const [oldest] = held.keys();
  if (oldest && held.size >= MOST_HELD) release(oldest);
  held.set(port, { owner, socket, timer: setTimeout(release, HELD_MS, port).unref() });
  return true;
}
