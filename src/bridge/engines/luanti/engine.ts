import { basename, join } from 'node:path';
import { GabsError } from '../../../base/errors.ts';
import type { Engine } from '../engine.ts';
import { isGame, isMod, isModpack } from './content.ts';
import { resolveContent } from './dependencies.ts';
import { installedContent } from './installed.ts';
import { recogniseLuanti } from './project.ts';
import { writeServerConfig, writeWorld } from './world.ts';

/** A dedicated server on a world of GABS's making, which holds the project and the bridge. */
export const luanti: Engine = {
  title: 'Luanti',
  recognise: recogniseLuanti,
  program: {
    commands: ['luantiserver', 'minetestserver', 'luanti', 'minetest'],
    fileName: /^(luanti|minetest)(server)?(-\d.*|\.exe|\.app)?$/i,
    source: 'luanti.org, or the package luanti-server or minetest-server',
  },

  probe: () =>
    Promise.reject(new GabsError('unsupported', 'GABS cannot count the lines of this engine yet.')),

  async prepare({ game, executable, folder, dataDir, env }) {
    const { project = '', mods = [] } = game.bridge ?? {};
    if (![isMod, isModpack, isGame].some((is) => is(project))) {
      throw new GabsError(
        'launch_spec_unresolvable',
        `There is no Luanti mod, modpack or game at ${project}. Set bridge.project of "${game.id}" to the folder that holds init.lua, modpack.conf or game.conf.`,
      );
    }

    const [world, config] = [join(dataDir, 'world'), join(folder, 'minetest.conf')];
    writeWorld(world, resolveContent(project, mods, installedContent(executable, env)));
    await writeServerConfig(config, join(dataDir, 'minetest.conf'));

    // Windows and macOS have only the client, which can also serve.
    const isClient = /^(luanti|minetest)(\.exe)?$/i.test(basename(executable));
    return {
      args: [...(isClient ? ['--server'] : []), '--config', config, '--world', world, '--logfile', ''],
    };
  },

  script: {
    language: 'Lua',
    scope:
      'It runs in the mod sandbox. The map is loaded near the origin, and wherever another tool has been.',
  },
};
