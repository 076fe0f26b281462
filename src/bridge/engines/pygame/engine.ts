import { dirname, join } from 'node:path';
import { GabsError } from '../../../base/errors.ts';
import { MODS_FOLDER } from '../../../base/package-files.ts';
import type { Game } from '../../../config/schema.ts';
import { USUAL_PACE } from '../../play/input/pace.ts';
import type { Engine } from '../engine.ts';
import { isFile, recognisePygame } from './project.ts';
import { checkPython, environmentsNear } from './python.ts';

function scriptOf(game: Game): string {
  const { project = '' } = game.bridge ?? {};
  if (isFile(project)) return project;
  const advice = recognisePygame(project)?.project ?? 'the script that starts the game';
  throw new GabsError(
    'launch_spec_unresolvable',
    `There is no Python script at ${project}. Set bridge.project of "${game.id}" to ${advice}.`,
  );
}

/** Python is started on the bridge's script, which runs the game's in its own place. */
export const pygame: Engine = {
  title: 'pygame',
  recognise: recognisePygame,
  program: {
    variable: 'PYTHON',
    near: environmentsNear,
    commands: ['python3', 'python', 'py'],
    fileName: /^python(3[\d.]*)?(\.exe)?$/i,
    usualPaths: () => ['/usr/bin/python3'],
    source: 'python.org and then with "pip install pygame"',
    check: checkPython,
  },

  examine: (game, executable, signal) => checkPython(executable, scriptOf(game), signal, game.env),

  async probe(launch, folder, signal) {
    const script = scriptOf(launch.game);
    await checkPython(launch.executable, script, signal, launch.env);
    return (await import('./coverage.ts')).probePygame(script, launch, folder, signal);
  },

  async prepare({ game, executable, dataDir, seed, frozen, env }, signal) {
    const script = scriptOf(game);
    await checkPython(executable, script, signal, env);
    return {
      args: ['-u', join(MODS_FOLDER, 'pygame', 'start.py'), script],
      // Games open their images and sounds by relative paths.
      cwd: dirname(script),
      env: {
        GABS_PYGAME_DATA: encodeURIComponent(dataDir),
        GABS_PYGAME_SEED: String(seed ?? ''),
        GABS_PYGAME_FROZEN: frozen ? '1' : '0',
        GABS_PYGAME_HEADLESS: game.bridge?.headless ? '1' : '0',
        PYTHONIOENCODING: 'utf-8:backslashreplace',
        // It decides the order of a set of texts.
        ...(seed !== undefined && { PYTHONHASHSEED: '0' }),
      },
    };
  },

  script: {
    language: 'Python',
    scope: "It sees the main module's names, and the locals of the function that runs the loop.",
  },
  pace: USUAL_PACE,
};
