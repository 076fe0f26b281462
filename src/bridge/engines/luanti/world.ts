import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync, lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { MODS_FOLDER } from '../../../base/package-files.ts';
import { remove } from '../../../base/remove.ts';
import { readSettings, textOf } from './content.ts';
import type { Content } from './dependencies.ts';

/** A `minetest.conf` in the data folder may change these. */
const DEFAULTS = {
  mg_name: 'singlenode',
  fixed_map_seed: 1,
  world_start_time: 12_000,
  time_speed: 0,
  dedicated_server_step: 0.02,
  active_block_mgmt_interval: 0.1,
  max_forceloaded_blocks: 4096,
};

const linesOf = (settings: object): string =>
  Object.entries(settings)
    .map(([key, value]) => `${key} = ${value}\n`)
    .join('');

/** Linked, so that the path in an error leads to the developer's own file. Any Windows user may make a junction. */
const link = (target: string, path: string): void => symlinkSync(target, path, 'junction');

/** Where the project's copy for coverage lies. */
export const copyIn = (probes: string): string => join(probes, 'project');

/** The same content, with that copy in place of the project. */
export function withProbes({ game, mods }: Content, project: string, probes: string): Content {
  const moved = (path: string): string =>
    join(path, sep).startsWith(join(project, sep)) ? join(copyIn(probes), relative(project, path)) : path;
  return { game: game && moved(game), mods: mods.map((mod) => ({ ...mod, path: moved(mod.path) })) };
}

/** Makes the world, or brings its game and mods up to date. Its map and its own `worldmods` stay. */
export function writeWorld(world: string, { game, mods }: Content): void {
  const pack = join(world, 'worldmods', 'gabs');
  remove(pack);
  mkdirSync(pack, { recursive: true });
  writeFileSync(join(pack, 'modpack.conf'), 'name = gabs\n');
  for (const { name, path } of mods) if (name !== 'gabp') link(path, join(pack, encodeURIComponent(name)));
  // The engine loads the last folder first, and the bridge must be in place before a mod keeps a function of its.
  link(join(MODS_FOLDER, 'luanti'), join(pack, '~gabp'));

  // A game that somebody else's world came with stays. In a copy of one of ours, it is an outdated copy of the link.
  const [gameFolder, description] = [join(world, 'game'), join(world, 'world.mt')];
  const isLink = lstatSync(gameFolder, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink || readSettings(description).get('gameid') === 'gabs') remove(gameFolder);
  if (!existsSync(gameFolder)) link(game ?? join(MODS_FOLDER, 'luanti-empty-game'), gameFolder);

  if (!existsSync(description)) {
    const stores = ['backend', 'player_backend', 'auth_backend', 'mod_storage_backend'];
    writeFileSync(
      description,
      linesOf({ gameid: 'gabs', ...Object.fromEntries(stores.map((key) => [key, 'sqlite3'])) }),
    );
  }
}

async function freeUdpPort(): Promise<number> {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  const { port } = socket.address();
  await once(socket.close(), 'close');
  return port;
}

/** Later lines win, so `own` comes between what it may change and what it may not. */
export async function writeServerConfig(file: string, own: string): Promise<void> {
  const trusted = readSettings(own).get('secure.trusted_mods');
  const fixed = {
    bind_address: '127.0.0.1',
    port: await freeUdpPort(),
    ipv6_server: false,
    // Builds with Prometheus abort if its one default port is taken.
    prometheus_listener_address: '127.0.0.1:0',
    server_announce: false,
    'secure.enable_security': true,
    'secure.trusted_mods': trusted ? `gabp,${trusted}` : 'gabp',
    'secure.gabp_testing': true,
  };
  writeFileSync(file, `${linesOf(DEFAULTS)}${textOf(own)}\n${linesOf(fixed)}`);
}
