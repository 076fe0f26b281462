import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { GabsError } from '../../../base/errors.ts';
import { MODS_FOLDER } from '../../../base/package-files.ts';
import type { Game } from '../../../config/schema.ts';
import { framesUpTo } from '../../play/input/gestures.ts';
import type { Engine } from '../engine.ts';
import { readProjectFiles } from './files.ts';
import { importIfNeeded } from './import.ts';
import { checkGodot, recogniseGodot, usesCSharp } from './project.ts';
import { redirectSaves } from './saves.ts';
import { channelsIn, menuActionsIn, usesOf } from './scripts.ts';
import { forGodot, readSettings } from './settings.ts';

function projectOf({ id, bridge }: Game): string {
  const path = bridge?.project ?? '';
  const project = recogniseGodot(path)?.project;
  if (project) return project;
  const advice = `Set "bridge.project" of game "${id}" to the folder that holds it.`;
  throw new GabsError('launch_spec_unresolvable', `There is no project.godot in ${path}. ${advice}`);
}

export const godot: Engine = {
  title: 'Godot',
  recognise: recogniseGodot,
  program: {
    variable: 'GODOT',
    commands: ['godot', 'godot4', 'godot-4', 'godot-mono', 'godot4-mono'],
    fileName: /^godot(engine\..*| engine|[\d_ .-](?!.*console).*)?$/i,
    source: 'godotengine.org',
    check: checkGodot,
  },

  probe: async ({ game }, folder) => (await import('./coverage.ts')).probeGodot(projectOf(game), folder),

  async prepare(launch, signal) {
    const { game, executable, folder, dataDir, seed, frozen } = launch;
    const { headless, scene } = game.bridge ?? {};
    const project = projectOf(game);
    if (usesCSharp(project)) await checkGodot(executable, project, signal);

    const scratch = join(folder, 'godot');
    mkdirSync(scratch, { recursive: true });
    const files = readProjectFiles(project);
    await importIfNeeded(project, files, scratch, launch, signal);

    const settings = readSettings(project);
    const ownLoop = settings.get('application/run/main_loop_type');
    const script = forGodot(join(MODS_FOLDER, 'godot', 'gabs.gd'));
    return {
      // The bridge paces the frames itself.
      args: [
        ...['--path', project, '--script', script, '--fixed-fps', '60'],
        headless ? '--headless' : '--disable-vsync',
      ],
      env: {
        ...redirectSaves(settings, join(scratch, 'home'), dataDir),
        GABS_SCRATCH: forGodot(scratch),
        GABS_CHANNELS: channelsIn(files).join(','),
        GABS_USES: usesOf(files, project).join(','),
        GABS_MENU_ACTIONS: menuActionsIn(files).join(','),
        GABS_SCENE: forGodot(scene ?? ''),
        GABS_SEED: String(seed ?? ''),
        GABS_FROZEN: frozen ? '1' : '',
      },
      warnings:
        ownLoop && ownLoop !== 'SceneTree'
          ? [`The bridge takes the place of the project's main loop, so ${ownLoop} does not run.`]
          : [],
    };
  },

  notSaves: ['logs', 'shader_cache', 'vulkan', 'objectdb_snapshots'],
  script: { language: 'GDScript', scope: 'It sees the autoloads, `scene`, `root` and `$Path`.' },
  // Each press lasts the length.
  pace: {
    isStepwise: true,
    double: (length) => [length, length + 1, 2 * length + 1],
    drag: (length) => ({ moves: framesUpTo(length), release: length + 1 }),
  },
};
