import { lstatSync, mkdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { type JsonObject, toJson } from '../../base/json.ts';
import { packageFile } from '../../base/package-files.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import { ConfigStore } from '../../config/store.ts';
import { writeWhole } from '../../config/write.ts';
import { findProgram, type Search, statOrNothing } from '../../launch/plan/programs.ts';
import { packGabs } from './pack.ts';
import { isWithin, wayTo } from './paths.ts';
import type { Found } from './recognise.ts';
import { entryFor, hasOwnWindow, register } from './register.ts';
import { PACKED_GABS, repositoryOf, workflowPath, workflowText } from './workflow.ts';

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
  kept: string[];
  warnings: string[];
}

type Content = () => string | Promise<string | Buffer>;

/** Writes what `gabs test playtests --configDir .gabs` needs, and a workflow that runs it. A file that is there is kept. */
export async function writeCiFiles(
  found: Found,
  { root, id, hasWindows, search }: { root: string; id?: string; hasWindows: boolean; search: Search },
  signal: AbortSignal,
): Promise<CiFiles> {
  const config = new ConfigStore(join(root, '.gabs'));
  const shared = portable(found, root, search);
  const known = { ...found, args: shared.args, workingDir: root };
  // CI has no display, whatever this machine has.
  const entry: JsonObject = {
    ...entryFor(shared, hasWindows),
    ...(hasOwnWindow(found.engine) && { display: 'auto' }),
  };
  const { gameId, change } = await register(config, known, { entry, id }, signal);

  const steps = smokeSteps(found, hasWindows);
  const smoke = `name: starts without errors\ngame: ${toJson(gameId)}\nfailOnErrors: true\nsteps:\n${steps.map((step) => `  - ${step}\n`).join('')}`;

  const files: Record<string, Content> = {
    [join(root, '.gabs', '.gitignore')]: () => GITIGNORE,
    [join(root, 'playtests', 'smoke.yaml')]: () => smoke,
  };
  const { engine } = found;
  if (engine) {
    const repository = repositoryOf(root);
    files[workflowPath(root, repository)] = () =>
      workflowText(engine.type, found, { root, repository, gameId }, signal);
    files[join(repository, PACKED_GABS)] = packGabs;
  }

  const kept = Object.keys(files).filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  const written = change === 'none' ? [] : [config.path];
  for (const [path, content] of Object.entries(files)) {
    if (kept.includes(path)) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeWhole(path, await content(), { mode: 0o666 });
    written.push(path);
  }
  return { gameId, written, kept, warnings: change === 'added' ? warningsOn(shared, config.path) : [] };
}

function warningsOn({ engine, target, keys }: Found, configPath: string): string[] {
  const advice = engine ? 'The workflow names its own; on another machine,' : 'If CI has it elsewhere,';
  return [
    isAbsolute(target)
      ? `${configPath} names ${target}, which is not on PATH. ${advice} change "target".`
      : [],
    keys?.url ? `The workflow serves nothing, so GitHub must be able to reach ${keys.url}.` : [],
    engine
      ? []
      : `No workflow is written for a program that GABS cannot install. Start from ${packageFile('examples/github-actions.yml')}.`,
  ].flat();
}
