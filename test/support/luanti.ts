import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

// Debian's own binary comes first: the one in /usr/games is a wrapper that adds the system's config.
const folders = [
  '/usr/lib/minetest',
  '/usr/lib/luanti',
  ...(process.env.PATH ?? '').split(delimiter),
  '/usr/games',
];

const server =
  process.env.GABS_LUANTI_BIN ||
  folders
    .flatMap((folder) => [join(folder, 'luantiserver'), join(folder, 'minetestserver')])
    .find(existsSync);

/** In CI a missing program fails the tests. */
export const hasLuanti = Boolean(server || process.env.CI);

/** A game entry for which GABS makes the world. */
export const luantiProject = (project: string, mods?: string[]) => ({
  target: server,
  bridge: { type: 'luanti', project, mods },
});

async function freeUdpPort() {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  const { port } = socket.address();
  await once(socket.close(), 'close');
  return port;
}

/**
 * An empty world with the mod in it, as the fields of a GABS game entry. `settings` go into minetest.conf.
 * Call it inside a test, and stop the server before the test ends: the folder is removed then.
 */
export async function prepareLuanti(settings: Record<string, string | number> = {}) {
  if (!server) throw new Error('No Luanti server was found. Install one, or set GABS_LUANTI_BIN.');

  const home = await mkdtemp(join(tmpdir(), 'gabs-luanti-'));
  onTestFinished(() => rm(home, { recursive: true, force: true, maxRetries: 5 }));

  const world = join(home, 'world');
  const modDir = join(world, 'worldmods', 'gabp');
  await cp(fileURLToPath(new URL('../../mods/luanti', import.meta.url)), modDir, { recursive: true });

  const config = join(home, 'minetest.conf');
  const lines = Object.entries({
    bind_address: '127.0.0.1',
    port: await freeUdpPort(),
    ipv6_server: false,
    server_announce: false,
    prometheus_listener_address: '127.0.0.1:0',
    'secure.trusted_mods': 'gabp',
    mg_name: 'singlenode',
    fixed_map_seed: 1,
    dedicated_server_step: 0.02,
    // With the clock stopped, state changes only when a test changes it.
    time_speed: 0,
    ...settings,
  }).map(([key, value]) => `${key} = ${value}\n`);
  await writeFile(config, lines.join(''));

  return {
    target: server,
    args: ['--config', config, '--world', world, '--gameid', 'minetest', '--logfile', ''],
    env: { HOME: home },
    modDir,
  };
}
