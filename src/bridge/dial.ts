import { connect, type Socket } from 'node:net';
import { GabsError, messageOf, systemCode } from '../base/errors.ts';
import { abortable } from '../base/waiting.ts';

/** One attempt to open a TCP connection. Rejects with `bridge_not_connected` if nothing listens. */
export async function dial(host: string, port: number, signal: AbortSignal): Promise<Socket> {
  const socket = connect({ host, port, noDelay: true });
  const refused = (cause: string): GabsError =>
    new GabsError('bridge_not_connected', `Nothing accepts connections at ${host}:${port} (${cause}).`);

  try {
    await abortable(
      new Promise<void>((resolve, reject) => {
        socket.once('connect', resolve);
        socket.on('error', (error) => reject(refused(systemCode(error) ?? messageOf(error))));
      }),
      signal,
    );
  } catch (error) {
    socket.destroy();
    throw error;
  }

  // Dialling a free port in the ephemeral range can connect a socket to itself, and take the game's port.
  if (socket.localPort === port && socket.localAddress === socket.remoteAddress) {
    socket.resetAndDestroy();
    throw refused('ECONNREFUSED');
  }
  return socket;
}
