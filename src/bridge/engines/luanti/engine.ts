import { basename, join } from 'node:path';
import { GabsError } from '../../../base/errors.ts';
import type { Game } from '../../../config/schema.ts';
import type { Engine } from '../engine.ts';
import { isGame, isMod, isModpack } from './content.ts';
import { resolveContent } from './dependencies.ts';
import { installedContent } from './installed.ts';
import { recogniseLuanti } from './project.ts';
import { withProbes, writeServerConfig, writeWorld } from './world.ts';

function projectOf(game: Game): string {
  const { project = '' } = game.bridge ?? {};
  if (![isMod, isModpack, isGame].some((is) => is(project))) {
    throw new GabsError(
      'launch_spec_unresolvable',
      `There is no Luanti mod, modpack or game at ${project}. Set bridge.project of "${game.id}" to the folder that holds init.lua, modpack.conf or game.conf.`,
    );
  }
  return project;
}

/** A dedicated server on a world of GABS's making, which holds the project and the bridge. */
export const luanti: Engine = {
  title: 'Luanti',
  recognise: recogniseLuanti,
  program: {
    commands: ['luantiserver', 'minetestserver', 'luanti', 'minetest'],
    fileName: /^(luanti|minetest)(server)?(-\d.*|\.exe|\.app)?$/i,
    source: 'luanti.org, or the package luanti-server or minetest-server',
  },

  probe: async ({ game }, folder) => (await import('./coverage.ts')).probeLuanti(projectOf(game), folder),

  async prepare({ game, executable, folder, dataDir, env, coverage }) {
    const project = projectOf(game);
    const content = resolveContent(project, game.bridge?.mods ?? [], installedContent(executable, env));
    const [world, config] = [join(dataDir, 'world'), join(folder, 'minetest.conf')];
    writeWorld(world, coverage ? withProbes(content, project, coverage.probes) : content);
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
