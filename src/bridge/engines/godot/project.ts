import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { GabsError } from '../../../base/errors.ts';
import { readSettings } from './settings.ts';

export interface GodotProject {
  /** The folder that holds project.godot. */
  project: string;
  name: string;
}

/** The bridge's GDScript needs this minor version of Godot 4. */
const OLDEST_MINOR = 3;
const VERSION_MS = 60_000;

/** Takes a project's folder or its project.godot. */
export function recogniseGodot(path: string): GodotProject | undefined {
  const project = resolve(basename(path) === 'project.godot' ? dirname(path) : path);
  if (!existsSync(join(project, 'project.godot'))) return undefined;

  const settings = readSettings(project);
  if (Number(settings.get('config_version')) < 5) {
    throw new GabsError(
      'unsupported',
      `${project} is a Godot 3 project, and GABS's bridge needs Godot 4. Convert it in Godot 4's project manager, or export it and register the program as a game with no mod.`,
    );
  }
  return { project, name: settings.get('application/config/name') || basename(project) };
}

export function usesCSharp(project: string): boolean {
  const features = readSettings(project).get('application/config/features') ?? '';
  return features.includes('"C#"') || readdirSync(project).some((file) => file.endsWith('.csproj'));
}

/** Throws unless `executable` is a Godot that can run the project with the bridge. Returns its version. */
export async function checkGodot(executable: string, project: string, signal: AbortSignal): Promise<string> {
  const { execa } = await import('execa');
  const { stdout, shortMessage } = await execa(executable, ['--version'], {
    cancelSignal: signal,
    timeout: VERSION_MS,
    stdin: 'ignore',
    reject: false,
    windowsHide: true,
  });
  signal.throwIfAborted();

  const unfit = (problem: string, wanted: string): GabsError =>
    new GabsError(
      'launch_spec_unresolvable',
      `${problem} Install ${wanted} from godotengine.org, and name it with --target or as the game's "target".`,
    );
  const [version, major, minor] = /^(\d+)\.(\d+)\.[\w.+-]+/m.exec(stdout ?? '') ?? [];
  if (!version) {
    const answer = (shortMessage ?? stdout).split('\n')[0]?.slice(0, 200);
    throw unfit(`${executable} does not answer --version as Godot does (${answer}).`, 'Godot 4');
  }
  if (Number(major) !== 4 || Number(minor) < OLDEST_MINOR)
    throw unfit(`${executable} is Godot ${version}.`, `Godot 4.${OLDEST_MINOR} or a later Godot 4`);
  if (usesCSharp(project) && !version.includes('.mono')) {
    const problem = `${project} is a C# project, and ${executable} (${version}) has no .NET support.`;
    throw unfit(problem, 'the .NET build of Godot');
  }
  return version;
}
