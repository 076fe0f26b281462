import inquirer from 'inquirer';
import { GabsError } from '../base/errors.ts';
import { isLaunchedByGabs } from '../config/bridge-types.ts';
import { isUrlMode, LAUNCH_MODES, type LaunchMode } from '../config/schema.ts';
import { installedSteamApps } from '../launch/stores/steam-library.ts';
import type { Platform } from '../os/platform.ts';

export interface GameAnswers {
  name?: string;
  mode?: LaunchMode;
  target?: string;
  arg?: string[];
  workingDir?: string;
  stopProcessName?: string;
  description?: string;
  port?: number;
}

const MODE_HINTS: Record<LaunchMode, string> = {
  DirectPath: 'an executable or script',
  CustomCommand: 'a command line',
  SteamManaged: "a Steam game, run directly (best for Steam: the mod gets GABS's variables)",
  SteamAppId: 'a Steam game, started by Steam',
  EpicAppId: 'an Epic game, started by its launcher',
  Attach: 'a game that you start yourself',
};

async function ask<T>(question: object): Promise<T> {
  try {
    const { answer } = await inquirer.prompt([{ name: 'answer', ...question }] as never);
    return answer;
  } catch {
    throw new GabsError('cancelled', 'Nothing was added.');
  }
}

const text = async (message: string, more: object = {}): Promise<string> =>
  (await ask<string>({ type: 'input', message, ...more })).trim();

async function askForTarget(
  mode: LaunchMode,
  platform: Platform,
  signal: AbortSignal,
): Promise<{ target: string; title?: string }> {
  const apps = mode.startsWith('Steam') ? await installedSteamApps(platform, signal) : [];
  const choices = [
    ...apps.map((app) => ({ name: `${app.name} (${app.id})`, value: { target: app.id, title: app.name } })),
    { name: 'Another app id', value: null },
  ];
  const chosen =
    apps.length > 0 &&
    (await ask<{ target: string } | null>({ type: 'select', message: 'Steam game', choices, pageSize: 12 }));

  const label = mode === 'DirectPath' ? 'Executable' : mode === 'CustomCommand' ? 'Command line' : 'App id';
  return chosen || { target: await text(label, { required: true }) };
}

export async function askForGame(
  id: string,
  given: GameAnswers,
  platform: Platform,
  signal: AbortSignal,
): Promise<GameAnswers> {
  const name = given.name ?? (await text('Name', { default: id }));
  const choices = LAUNCH_MODES.map((value) => ({
    name: `${value}: ${MODE_HINTS[value]}`,
    short: value,
    value,
  }));
  const mode =
    given.mode ?? (await ask<LaunchMode>({ type: 'select', message: 'How is it launched?', choices }));
  const answers: GameAnswers = { ...given, name, mode };

  if (!isLaunchedByGabs({ launchMode: mode })) {
    answers.port = Number(
      await text("The mod's port", {
        validate: (port: string) => (/^\d+$/.test(port) && Number(port) < 65_536) || 'Enter a port number.',
      }),
    );
  } else {
    const { target, title } = await askForTarget(mode, platform, signal);
    answers.target = target;
    if (title && name === id) answers.name = title;
    if (!isUrlMode(mode)) answers.workingDir ??= await text('Working folder (optional)');
    answers.stopProcessName ??= await text(`Process name${isUrlMode(mode) ? '' : ' (optional)'}`, {
      required: isUrlMode(mode),
    });
  }
  answers.description ??= await text('Description (optional)');
  return answers;
}
