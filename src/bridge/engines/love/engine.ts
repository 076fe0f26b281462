import { dirname, join } from 'node:path';
import { GabsError } from '../../../base/errors.ts';
import { MODS_FOLDER } from '../../../base/package-files.ts';
import type { Game } from '../../../config/schema.ts';
import { hostPlatform } from '../../../os/host.ts';
import { USUAL_PACE } from '../../play/input/pace.ts';
import type { Engine } from '../engine.ts';
import { isFile, isLoveProject, recogniseLove } from './project.ts';
import { redirectSaves } from './saves.ts';

function projectOf(game: Game): string {
  const { project = '' } = game.bridge ?? {};
  if (!isLoveProject(project)) {
    const advice = recogniseLove(project)?.project ?? 'the folder that holds main.lua, or a .love file';
    throw new GabsError(
      'launch_spec_unresolvable',
      `There is no LÖVE game at ${project}. Set bridge.project of "${game.id}" to ${advice}.`,
    );
  }
  return project;
}

/** LÖVE is started on the bridge's folder, which mounts the project in its own place. */
export const love: Engine = {
  title: 'LÖVE',
  recognise: recogniseLove,
  program: {
    variable: 'LOVE',
    commands: ['love', 'love2d'],
    fileName: /^love(-\d.*|\.exe|\.app)?$/i,
    source: 'love2d.org, or the package love',
  },

  probe: async ({ game }, folder) => (await import('./coverage.ts')).probeLove(projectOf(game), folder),

  async prepare({ game, dataDir, seed, frozen }) {
    const [project, headless] = [projectOf(game), game.bridge?.headless];

    return {
      args: [join(MODS_FOLDER, 'love')],
      // As `love .` has it. Games open files and libraries of their own by relative paths.
      cwd: isFile(project) ? dirname(project) : project,
      env: {
        GABS_LOVE_PROJECT: encodeURIComponent(project),
        GABS_LOVE_SEED: String(seed ?? ''),
        GABS_LOVE_FROZEN: frozen ? '1' : '0',
        GABS_LOVE_HEADLESS: headless ? '1' : '0',
        ...redirectSaves(dataDir, hostPlatform.name),
        ...(headless && { ALSOFT_DRIVERS: 'null' }),
      },
    };
  },

  script: {
    language: 'Lua',
    scope: 'It sees the globals, and the locals that love.update, love.draw and the other callbacks use.',
  },
  pace: USUAL_PACE,
};
