import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { type JsonObject, toJson } from '../../base/json.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import { ConfigStore } from '../../config/store.ts';
import { findProgram, type Search, statOrNothing } from '../../launch/plan/programs.ts';
import type { Found } from './recognise.ts';
import { entryFor, register } from './register.ts';

const GITIGNORE =
  '# All else here is what running games leave, their tokens included.\n*\n!.gitignore\n!config.json\n';

const SMOKE_STEPS = {
  frames: [
    'tool: time/step\n    arguments: { frames: 120 }\n    expect: { stepped: 120 }',
    'tool: screen/capture\n    expect: width > `0`',
  ],
  server: [
    'sleep: 2',
    'tool: script/eval\n    arguments: { code: "#core.get_modnames()" }\n    expect: value > `0`',
  ],
  window: ['sleep: 2', 'tool: window/capture\n    expect: width > `0`'],
  process: ['sleep: 2'],
};

function smokeSteps({ engine }: Found, hasWindows: boolean): string[] {
  if (!engine) return SMOKE_STEPS[hasWindows ? 'window' : 'process'];
  return SMOKE_STEPS[hasAbility({ bridge: engine }, 'frames') ? 'frames' : 'server'];
}

const isWithin = (folder: string, path: string): boolean => {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
};
const wayTo = (from: string, to: string): string => relative(from, to).split(sep).join('/') || '.';

/** The folder that is committed: the one that was named, or this one for a file or a program. */
export function rootFor(path: string, { project }: Found): string {
  if (statOrNothing(path)?.isDirectory() && !path.endsWith('.app')) return path;
  if (project && statOrNothing(project)?.isDirectory()) return dirname(path);
  return project && !isWithin(process.cwd(), project) ? dirname(project) : process.cwd();
}

/** The game as any checkout can find it, when `gabs test` runs at its root. */
function portable(found: Found, root: string, search: Search): Found {
  const { target, project, args } = found;
  const workingDir = found.workingDir && isWithin(root, found.workingDir) ? found.workingDir : undefined;
  const command = basename(target).replace(/\.exe$/i, '');
  const outside = findProgram(command, search) === target ? command : target;
  return {
    ...found,
    target: isWithin(root, target) ? `./${wayTo(workingDir ?? root, target)}` : outside,
    args: args.map((word) =>
      isAbsolute(word) && isWithin(root, word) ? wayTo(workingDir ?? root, word) : word,
    ),
    project: project && wayTo(join(root, '.gabs'), project),
    workingDir: workingDir && wayTo(root, workingDir),
  };
}

export interface CiFiles {
  gameId: string;
  written: string[];
  warning?: string;
}

/** Writes what `gabs test playtests --configDir .gabs` needs. A file that is there is kept. */
export async function writeCiFiles(
  found: Found,
  { root, id, hasWindows, search }: { root: string; id?: string; hasWindows: boolean; search: Search },
  signal: AbortSignal,
): Promise<CiFiles> {
  const config = new ConfigStore(join(root, '.gabs'));
  const shared = portable(found, root, search);
  const known = { ...found, args: shared.args, workingDir: root };
  const entry: JsonObject = entryFor(shared, hasWindows);
  const { gameId, change } = await register(config, known, { entry, id }, signal);

  const steps = smokeSteps(found, hasWindows);
  const smoke = `name: starts without errors\ngame: ${toJson(gameId)}\nfailOnErrors: true\nsteps:\n${steps.map((step) => `  - ${step}\n`).join('')}`;

  const written = change === 'none' ? [] : [config.path];
  for (const [name, text] of Object.entries({
    '.gabs/.gitignore': GITIGNORE,
    'playtests/smoke.yaml': smoke,
  })) {
    const path = join(root, name);
    if (existsSync(path)) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    written.push(path);
  }

  const warning = `${config.path} names ${shared.target}, which is not on PATH. If CI has it elsewhere, change "target".`;
  return { gameId, written, warning: change === 'added' && isAbsolute(shared.target) ? warning : undefined };
}
