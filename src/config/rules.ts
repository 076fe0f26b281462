import { posix, win32 } from 'node:path';
import { messageOf } from '../base/errors.ts';
import { didYouMean } from '../base/suggest.ts';
import { isWindows } from '../base/system.ts';
import type { Breaches } from './breach.ts';
import { bridgeBreaches } from './bridge-rules.ts';
import type { Path } from './forgive.ts';
import { compilePattern, inputValueProblem } from './inputs.ts';
import {
  type EnvLayer,
  type Game,
  type Hook,
  isUrlMode,
  type LaunchInput,
  type Lifecycle,
} from './schema.ts';

const NAME = /^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$/;
const NAME_RULE = 'A name is up to 64 letters, digits, ".", "_" or "-", and starts with a letter or digit.';

const isAbsolute = (path: string): boolean => posix.isAbsolute(path) || win32.isAbsolute(path);
const hasRepeats = (values: unknown[] = []): boolean => new Set(values).size < values.length;
const foldEnvName = (name: string): string => (isWindows ? name.toUpperCase() : name);

/** A store starts the game, so GABS can only find it by name or through hooks. */
export function lacksStopRoute(game: Game): boolean {
  const hooks = game.lifecycle;
  return (
    isUrlMode(game.launchMode) && !game.stopProcessName && !(hooks?.status && (hooks.stop || hooks.kill))
  );
}

export const STOP_ROUTE_ADVICE =
  'A store starts this game, so GABS needs stopProcessName, or a status hook and a stop or kill hook, to find and stop it.';

/** Things that work, though probably not as the user hopes. */
export function validationWarnings(game: Game): string[] {
  const warnings: string[] = [];
  if (lacksStopRoute(game)) warnings.push(STOP_ROUTE_ADVICE);
  if (isUrlMode(game.launchMode) && game.args.length > 0) {
    warnings.push(
      `${game.launchMode} ignores args. Set them in the store, or use SteamManaged or DirectPath.`,
    );
  }
  return warnings;
}

export function* gameBreaches(game: Game): Breaches {
  const profiles = Object.keys(game.profiles ?? {});

  yield* modeBreaches(game);
  yield* envBreaches(game, []);
  yield* lifecycleBreaches(game.lifecycle, ['lifecycle'], profiles.length > 0);
  yield* bridgeBreaches(game);
  yield* outputBreaches(game);

  if (profiles.length > 0 && !game.defaultProfile) {
    yield { path: ['profiles'], message: `Add defaultProfile, naming one of ${profiles.join(', ')}.` };
  }
  if (game.defaultProfile && !profiles.includes(game.defaultProfile)) {
    const hint = didYouMean(game.defaultProfile, profiles);
    yield { path: ['defaultProfile'], message: `There is no profile "${game.defaultProfile}".${hint}` };
  }

  for (const [name, profile] of Object.entries(game.profiles ?? {})) {
    const path = ['profiles', name];
    if (!NAME.test(name)) yield { path, message: NAME_RULE };
    if (profile.workingDir && !isAbsolute(profile.workingDir.replace('${dataDir}', '/'))) {
      yield { path: [...path, 'workingDir'], message: "A profile's workingDir must be an absolute path." };
    }
    yield* envBreaches(profile, path);
    yield* lifecycleBreaches(profile.lifecycle, [...path, 'lifecycle'], true);
  }

  const inputs = Object.entries(game.launchInputs ?? {});
  for (const [index, [name, input]] of inputs.entries()) {
    const path = ['launchInputs', name];
    if (!NAME.test(name)) yield { path, message: NAME_RULE };
    yield* envBreaches(input, path);
    for (const message of inputProblems(input, profiles)) yield { path, message };

    const [rival] = inputs.slice(0, index).find(([, other]) => writeSameVariable(input, other)) ?? [];
    if (rival) yield { path, message: `It sets a variable that the input "${rival}" also sets. Keep one.` };
  }
}

function* modeBreaches(game: Game): Breaches {
  if (!isUrlMode(game.launchMode)) return;
  if (game.lifecycle && lacksStopRoute(game)) yield { path: ['lifecycle'], message: STOP_ROUTE_ADVICE };

  for (const key of ['env', 'unsetEnv', 'profiles', 'defaultProfile', 'launchInputs'] as const) {
    if (Object.keys(game[key] ?? {}).length === 0) continue;
    const message = `${game.launchMode} cannot pass ${key} to the game. Remove it, or use SteamManaged or DirectPath.`;
    yield { path: [key], message, modeIncompatible: true };
  }
}

function* envBreaches({ env = {}, unsetEnv = [] }: EnvLayer, parent: Path): Breaches {
  const seen = new Set<string>();
  const named = [
    ...Object.keys(env).map((name) => ({ name, path: [...parent, 'env', name] })),
    ...unsetEnv.map((name, index) => ({ name, path: [...parent, 'unsetEnv', index] })),
  ];

  for (const { name, path } of named) {
    if (!/^[A-Za-z_][A-Za-z0-9_]*$/.test(name)) {
      yield { path, message: `"${name}" is not a variable name: use letters, digits and "_".` };
    } else if (/^GAB[SP]_/i.test(name)) {
      yield { path, message: `GABS sets the GABS_* and GABP_* variables itself. Remove ${name}.` };
    } else if (seen.has(foldEnvName(name))) {
      yield { path, message: `${name} is set or unset twice here. Keep one.` };
    }
    seen.add(foldEnvName(name));
  }
}

function* lifecycleBreaches(lifecycle: Lifecycle | undefined, parent: Path, hasProfiles: boolean): Breaches {
  const allowed = hasProfiles ? ['${gameId}', '${profile}'] : ['${gameId}'];

  for (const [kind, hook] of Object.entries<Hook>(lifecycle ?? {})) {
    const path = [...parent, kind];
    yield* envBreaches(hook, path);

    if (hook.command.includes('${'))
      yield { path: [...path, 'command'], message: 'A command takes no placeholders.' };
    if (isWindows && /\.(bat|cmd|ps1|vbs|js)$/i.test(hook.command)) {
      yield {
        path: [...path, 'command'],
        message: 'Name the interpreter as the command, and the script in args.',
      };
    }
    if (hook.workingDir && !isAbsolute(hook.workingDir)) {
      yield { path: [...path, 'workingDir'], message: "A hook's workingDir must be an absolute path." };
    }

    const templates = [...(hook.args ?? []), ...Object.values(hook.env ?? {}), hook.workingDir ?? ''];
    const unknown = templates
      .flatMap((text) => text.match(/\$\{[^}]*\}/g) ?? [])
      .find((used) => !allowed.includes(used));
    if (unknown) yield { path, message: `${unknown} is not available here; only ${allowed.join(' and ')}.` };

    if (hasRepeats([...(hook.runningExitCodes ?? [0]), ...(hook.stoppedExitCodes ?? [1])])) {
      yield { path, message: 'An exit code may appear only once in runningExitCodes and stoppedExitCodes.' };
    }
  }
}

function* inputProblems(input: LaunchInput, profiles: string[]): Generator<string> {
  const templates = [...(input.args ?? []), ...Object.values(input.env ?? {})];
  const usesValue = templates.some((text) => text.includes('${value}'));

  if (templates.length === 0) yield 'An input needs args or env.';
  else if (input.type === 'boolean' && usesValue) yield 'A boolean input cannot use ${value}.';
  else if (input.type !== 'boolean' && !usesValue) yield 'Use ${value} somewhere in its args or env.';

  if (input.type !== 'string' && (input.enum || input.maxLength || input.pattern)) {
    yield 'enum, maxLength and pattern are for string inputs only.';
  }
  if (input.type !== 'integer' && (input.minimum ?? input.maximum) !== undefined) {
    yield 'minimum and maximum are for integer inputs only.';
  }
  if ((input.minimum ?? Number.NEGATIVE_INFINITY) > (input.maximum ?? Number.POSITIVE_INFINITY)) {
    yield 'minimum is above maximum.';
  }
  if (hasRepeats(input.enum) || hasRepeats(input.profiles))
    yield 'enum and profiles must not repeat a value.';

  for (const name of input.profiles ?? []) {
    if (!profiles.includes(name)) yield `There is no profile "${name}".${didYouMean(name, profiles)}`;
  }

  try {
    if (input.pattern) compilePattern(input.pattern);
  } catch (error) {
    yield `The pattern is not valid RE2: ${messageOf(error)}.`;
    return;
  }
  for (const member of input.type === 'string' ? (input.enum ?? []) : []) {
    const problem = inputValueProblem(input, member);
    if (problem) yield `The enum member "${member}" ${problem}.`;
  }
}

function writeSameVariable(a: LaunchInput, b: LaunchInput): boolean {
  const together =
    !a.profiles?.length || !b.profiles?.length || a.profiles.some((name) => b.profiles?.includes(name));
  return together && hasRepeats([a, b].flatMap((input) => Object.keys(input.env ?? {}).map(foldEnvName)));
}

function* outputBreaches({ logEncoding, errors }: Game): Breaches {
  try {
    if (logEncoding) new TextDecoder(logEncoding);
  } catch {
    const message = `"${logEncoding}" is not an encoding. Use a label such as utf-8, utf-16le or windows-1252.`;
    yield { path: ['logEncoding'], message };
  }
  for (const key of ['match', 'ignore'] as const) {
    for (const [index, pattern] of (errors?.[key] ?? []).entries()) {
      try {
        compilePattern(pattern);
      } catch (error) {
        yield { path: ['errors', key, index], message: `The pattern is not valid RE2: ${messageOf(error)}.` };
      }
    }
  }
}
