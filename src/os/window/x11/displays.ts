import { GabsError, messageOf } from '../../../base/errors.ts';
import { type DisplayAddress, virtualDisplayIn } from '../../display/address.ts';
import { hostPlatform } from '../../host.ts';
import type { GameWindow, WindowOwner } from '../window.ts';
import { connectionTo } from './connection.ts';
import { windowsOn } from './windows.ts';

/** The displays that the game's processes were given. A wrapper may have chosen one of its own. */
async function displaysOf({ pids, folder }: WindowOwner, signal: AbortSignal): Promise<DisplayAddress[]> {
  const details = await Promise.all(
    pids.map((pid) => hostPlatform.details({ pid, ppid: 0, started: 0, name: '' }, signal)),
  );
  // Some programs write over their environment, so it may not tell.
  const environments = [...details.map(({ env }) => env).reverse(), virtualDisplayIn(folder)];
  const named = environments.some((env) => env?.DISPLAY) ? environments : [process.env];
  const addresses = named.flatMap((env) =>
    env?.DISPLAY && /:\d+(\.\d+)?$/.test(env.DISPLAY)
      ? [{ DISPLAY: env.DISPLAY, XAUTHORITY: env.XAUTHORITY }]
      : [],
  );
  return [...new Map(addresses.map((address) => [address.DISPLAY, address])).values()];
}

export async function x11Windows(owner: WindowOwner, signal: AbortSignal): Promise<GameWindow[]> {
  if (owner.pids.length === 0) return [];
  const addresses = await displaysOf(owner, signal);
  const advice = 'Set the game\'s "display" to "virtual", or give it DISPLAY and XAUTHORITY in its "env".';
  if (addresses.length === 0)
    throw new GabsError(
      'unsupported',
      `The game has no X display, and Wayland alone cannot be reached. ${advice}`,
    );

  const faults: string[] = [];
  for (const address of addresses) {
    const connection = await connectionTo(address).catch((error: unknown) => {
      faults.push(`${address.DISPLAY} (${messageOf(error).trim()})`);
    });
    const isPrivate = address.DISPLAY === virtualDisplayIn(owner.folder)?.DISPLAY;
    const windows = connection ? await windowsOn(connection, owner.pids, isPrivate) : [];
    if (windows.length > 0) return windows;
  }
  if (faults.length < addresses.length) return [];
  throw new GabsError(
    'bridge_not_connected',
    `GABS cannot open the game's display ${faults.join(', ')}. ${advice}`,
  );
}
