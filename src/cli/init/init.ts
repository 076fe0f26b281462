import { join, resolve } from 'node:path';
import type { JsonObject } from '../../base/json.ts';
import { cleanPath } from '../../config/paths.ts';
import type { Game } from '../../config/schema.ts';
import { windowProblem } from '../../os/window/find.ts';
import { Sessions } from '../../session/sessions.ts';
import { createAgent } from '../../tools/registry.ts';
import type { Cli } from '../cli.ts';
import { check, type Seen } from './check.ts';
import { rootFor, writeCiFiles } from './ci.ts';
import { type Found, recognise } from './recognise.ts';
import { entryFor, hasOwnWindow, register } from './register.ts';

export interface InitFlags {
  id?: string;
  target?: string;
  ci?: boolean;
  check: boolean;
}

/** Many games answer a request to quit with a question, and nothing has been played yet. */
const GRACE_MS = 2000;

const CHANGES = { added: 'now has', updated: 'has a new engine for', none: 'already has' };

const quoted = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `"${word}"`);

const describe = ({ engine, project, keys, target }: Found): string =>
  engine
    ? `Found a ${engine.title} project, ${project ?? keys?.url}, and its engine, ${target}.${keys?.serve ? ` It is served by: ${keys.serve}` : ''}`
    : `Found a program, ${target}. It needs no mod.`;

function sightLines({ toolCount, screenshot, isBlank, errors }: Seen): string[] {
  const where = ({ file, line }: JsonObject): string => (file ? ` (${file}${line ? `:${line}` : ''})` : '');
  return [
    `It started${toolCount ? `, with ${toolCount} tools for the agent` : ''}.`,
    ...(screenshot
      ? [`${isBlank ? 'Its picture was still blank after 10 s' : 'Its first picture'}: ${screenshot}`]
      : []),
    ...errors.map((error) => `It reported an error: ${error.text}${where(error)}`),
  ];
}

function nextLines(cli: Cli, { id, window, bridge }: Game, ciRoot: string | undefined): string[] {
  const config = cli.flags.configDir ? ` --configDir ${quoted(cli.flags.configDir)}` : '';
  const tools = window || bridge?.type !== 'none' ? 'tools' : 'logs';
  return [
    '',
    'Next:',
    `  Connect your agent: gabs setup <client>${config}, then ask it to play "${id}"`,
    `  Try it yourself:    gabs games start ${quoted(id)} --wait${config}, then gabs games ${tools} ${quoted(id)}${config}`,
    ...(ciRoot ? [`  Run the smoke test: gabs test playtests --configDir .gabs, in ${ciRoot}`] : []),
  ];
}

async function checkOnce(cli: Cli, game: Game): Promise<Seen> {
  const graceMs = cli.flags.grace ?? GRACE_MS;
  const sessions = new Sessions(cli.sessions.config, { ...cli.sessionOptions, graceMs, isTest: true });
  const agent = createAgent(sessions, { name: 'gabs init', uncapped: true });
  return check(agent, game, cli.signal).finally(() => sessions.leave());
}

export async function init(cli: Cli, path: string, args: string[], flags: InitFlags): Promise<void> {
  const { config, platform } = cli.sessions;
  const say = (...lines: string[]): void => void (cli.flags.json || cli.print(...lines));
  const search = { cwd: process.cwd(), path: process.env.PATH, platform };

  const found = await recognise({ path, args, target: flags.target }, search, cli.signal);
  say(describe(found));
  const problem = await windowProblem();
  const hasWindows = problem === undefined;
  if (problem && hasOwnWindow(found.engine)) cli.warn(`"window" is left out: ${problem}.`);

  const root = flags.ci ? rootFor(resolve(cleanPath(path)), found) : undefined;
  const writeCi = async (root: string, id: string | undefined): Promise<string> => {
    const { gameId, written, kept, warnings } = await writeCiFiles(
      found,
      { root, id, hasWindows, search },
      cli.signal,
    );
    say(...written.map((file) => `Wrote ${file}`), ...kept.map((file) => `Kept ${file}`));
    cli.warn(warnings);
    return gameId;
  };

  let gameId: string;
  if (root && join(root, '.gabs') === config.dir) {
    gameId = await writeCi(root, flags.id);
  } else {
    const entry = entryFor(found, hasWindows);
    const registered = await register(
      config,
      found,
      { entry, id: flags.id, newTarget: Boolean(flags.target) },
      cli.signal,
    );
    gameId = registered.gameId;
    say(`${config.path} ${CHANGES[registered.change]} "${gameId}".`);
    if (root) await writeCi(root, flags.id);
  }

  const game = config.game(gameId);
  const result = { gameId, bridge: game.bridge?.type ?? 'gabp' };
  if (!flags.check) return cli.succeed(result, () => nextLines(cli, game, root));

  say('Launching it once…');
  const seen = await checkOnce(cli, game);
  cli.warn([...new Set(seen.warnings)]);
  if (seen.failure) {
    cli.fail({ ...seen.failure, ...result });
    say(`"${gameId}" stays in the config. Run gabs init again once the cause is fixed.`);
    return;
  }
  const { screenshot, errors } = seen;
  cli.succeed({ ...result, screenshot, ...(errors.length > 0 && { errors }) }, () => [
    ...sightLines(seen),
    ...nextLines(cli, game, root),
  ]);
}
