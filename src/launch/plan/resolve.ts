import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { GabsError, messageOf } from '../../base/errors.ts';
import { jsonPointer } from '../../base/json.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import { cleanPath } from '../../config/paths.ts';
import { type Hook, isUrlMode, type Lifecycle } from '../../config/schema.ts';
import type { Command, Platform } from '../../os/platform.ts';
import { epicUrl } from '../stores/epic.ts';
import { findSteamProgram } from '../stores/steam-executable.ts';
import type { LaunchLayer } from './plan.ts';
import { configuredEnvironment, type LaunchPlan } from './plan.ts';
import { findProgram, looksLikePath, type Search, splitWords, statOrNothing } from './programs.ts';

/** A plan with every program found on this machine. */
export interface ResolvedLaunch extends LaunchPlan {
  /** The target alone, before arguments are added and quoted. */
  program: Command;
  command: Command;
  cwd: string;
  /** The file that runs; absent where a store starts the game. */
  executable?: string;
}

export interface LaunchIssue {
  path: string;
  fsPath: string;
  message: string;
}

type Report = (key: string[], fsPath: string, message: string) => undefined;

/** Throws `launch_spec_unresolvable`, listing everything that is missing. */
export async function resolveLaunch(
  plan: LaunchPlan,
  platform: Platform,
  signal: AbortSignal,
): Promise<ResolvedLaunch> {
  const { id, launchMode } = plan.game;
  const issues: LaunchIssue[] = [];
  const report: Report = (key, fsPath, message) => {
    issues.push({ path: jsonPointer(['games', id, ...key]), fsPath, message });
  };

  const cwd = resolve(plan.workingDir ?? '.');
  // The data folder is made at launch.
  if (!statOrNothing(cwd)?.isDirectory() && !cwd.startsWith(plan.dataDir))
    report(['workingDir'], cwd, `The folder ${cwd} does not exist. Create it, or correct workingDir.`);

  const path = configuredEnvironment(plan, process.env, platform.ignoresCase).get('PATH') ?? process.env.PATH;
  const command = await resolveTarget(plan, { cwd, path, platform }, report, signal);
  const lifecycle = resolveHooks(plan.lifecycle, platform, report);

  if (!command || issues.length > 0) {
    const message = `Game "${id}" cannot be launched. ${issues.map((issue) => issue.message).join(' ')}`;
    throw new GabsError('launch_spec_unresolvable', message, { gameId: id, issues }, [
      { command: `gabs games doctor ${id}`, reason: 'See what would be launched' },
    ]);
  }
  // winget installs an engine behind a link, beside which Godot for .NET does not find its files.
  if (!platform.isPosix && hasAbility(plan.game, 'frames')) command.file = realpathSync(command.file);
  return {
    ...plan,
    lifecycle,
    program: command,
    command: platform.command(command.file, [...command.args, ...plan.args]),
    cwd: launchMode === 'SteamManaged' && !plan.workingDir ? dirname(command.file) : cwd,
    executable: isUrlMode(launchMode) ? undefined : command.file,
  };
}

export function withLayer(
  launch: ResolvedLaunch,
  { program, args = [], env, cwd }: LaunchLayer,
  platform: Platform,
): ResolvedLaunch {
  const { file, args: own } = launch.program;
  return {
    ...launch,
    command: platform.command(program ?? file, [...own, ...args, ...launch.args]),
    envLayers: [...launch.envLayers, { env }],
    cwd: launch.workingDir ? launch.cwd : (cwd ?? launch.cwd),
  };
}

async function resolveTarget(
  { game }: LaunchPlan,
  search: Search,
  report: Report,
  signal: AbortSignal,
): Promise<Command | undefined> {
  const { launchMode, target } = game;
  const fail = (message: string): undefined => report(['target'], target, message);
  const program = (name: string, args: string[]): Command | undefined => {
    const file = findProgram(name, search);
    if (file) return { file, args };
    return report(
      ['target'],
      looksLikePath(name) ? resolve(search.cwd, name) : name,
      whyNotRunnable(name, search, launchMode),
    );
  };

  if (target === '') return fail('It has no target. Set "target" to its executable or store id.');
  if (launchMode === 'DirectPath') return program(target, []);

  if (launchMode === 'CustomCommand') {
    if (statOrNothing(resolve(search.cwd, cleanPath(target)))) return program(cleanPath(target), []);
    try {
      const [first = '', ...rest] = splitWords(target);
      return program(cleanPath(first), rest);
    } catch (error) {
      return fail(`The command cannot be split into words (${messageOf(error)}). Close its quotes.`);
    }
  }

  if (launchMode === 'EpicAppId') {
    const { url, problem } = epicUrl(target);
    if (url === undefined) return fail(problem);
    const { file, args } = search.platform.openUrl(url);
    return program(file, args);
  }

  if (!/^\d+$/.test(target))
    return fail(`"${target}" is not a Steam app id. Use the number in its store page's address.`);
  if (launchMode === 'SteamAppId') {
    const { file, args } = search.platform.openUrl(`steam://rungameid/${target}`);
    return program(file, args);
  }

  const { file, problem } = await findSteamProgram(target, search.platform, signal);
  return file === undefined ? fail(problem) : { file, args: [] };
}

function whyNotRunnable(name: string, { cwd, platform }: Omit<Search, 'path'>, mode: string): string {
  const path = resolve(cwd, name);
  const stats = statOrNothing(path);

  if (stats && !looksLikePath(name) && (platform.isPosix || findProgram(path, { cwd, path: '', platform })))
    return `"${name}" is not on PATH. Write ./${name} for the file in ${cwd}.`;
  if (stats?.isDirectory()) return `${path} is a folder. Name the executable inside it.`;
  if (stats) return platform.whyNotAProgram(path);

  const advice =
    mode === 'DirectPath' && /\s/.test(name)
      ? 'If that is a command line, move the arguments to args or use CustomCommand.'
      : 'Install it, or correct the config.';
  return `${looksLikePath(name) ? `${path} does not exist` : `"${name}" is not on PATH`}. ${advice}`;
}

function resolveHooks(
  lifecycle: Lifecycle | undefined,
  platform: Platform,
  report: Report,
): Lifecycle | undefined {
  const entries = Object.entries<Hook>(lifecycle ?? {}).map(([kind, hook]) => {
    const cwd = hook.workingDir || process.cwd();
    const command = findProgram(hook.command, { cwd, path: process.env.PATH, platform });
    if (!statOrNothing(cwd)?.isDirectory())
      report(['lifecycle', kind, 'workingDir'], cwd, `The ${kind} hook's folder ${cwd} does not exist.`);
    if (!command)
      report(
        ['lifecycle', kind, 'command'],
        hook.command,
        `The ${kind} hook: ${whyNotRunnable(hook.command, { cwd, platform }, '')}`,
      );
    return [kind, { ...hook, command }];
  });
  return lifecycle && Object.fromEntries(entries);
}
