import { readdirSync, realpathSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { toGabsError } from '../base/errors.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import { rememberSecret } from '../base/secrets.ts';
import { cleanPath } from '../config/paths.ts';
import type { ConfigStore } from '../config/store.ts';
import { inputsFromText, planLaunch } from '../launch/plan.ts';
import { statOrNothing } from '../launch/programs.ts';
import { interpolate, lookUp } from '../steps/variables.ts';
import { type FileProblem, loadScenario, type Scenario } from './scenario.ts';

export interface Selection {
  tags: string[];
  shard?: { index: number; count: number };
}

/** A scenario that fits this machine's config and environment. */
export interface ReadyScenario extends Scenario {
  env: JsonObject;
  /** Every game that it names, its own first. */
  games: string[];
}

function scenarioFiles(path: string): string[] {
  if (!statOrNothing(path)?.isDirectory()) return [path];

  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) =>
      entry.isDirectory() || /\.ya?ml$/i.test(entry.name) ? scenarioFiles(join(path, entry.name)) : [],
    );
}

/** Every file is checked, but only the selected scenarios need their games and variables to exist here. */
export function loadSuite(
  paths: string[],
  selection: Selection,
  config: ConfigStore,
): { scenarios: ReadyScenario[]; problems: FileProblem[] } {
  const found = paths.map(cleanPath).flatMap(scenarioFiles);
  const files = [
    ...new Map(found.map((file) => [statOrNothing(file) ? realpathSync(file) : file, file])).values(),
  ];

  const loaded = files.map((file) =>
    statOrNothing(file)
      ? loadScenario(file, basename(file, extname(file)))
      : { problems: [{ file, line: 1, message: 'There is no such file or folder.' }] },
  );
  const problems = loaded.flatMap((result) => result.problems);

  const wanted = selection.tags.map((tag) => tag.toLowerCase());
  const { index = 1, count = 1 } = selection.shard ?? {};
  const scenarios = loaded
    .flatMap(({ scenario }) => scenario ?? [])
    .filter(({ tags = [] }) => wanted.length === 0 || tags.some((tag) => wanted.includes(tag.toLowerCase())))
    .filter((_, position) => position % count === index - 1)
    .flatMap((scenario) => prepare(scenario, config, problems) ?? []);
  return { scenarios, problems };
}

function prepare(
  scenario: Scenario,
  config: ConfigStore,
  problems: FileProblem[],
): ReadyScenario | undefined {
  const { file } = scenario;
  const env: JsonObject = {};

  for (const name of scenario.envNames) {
    env[name] = process.env[name];
    rememberSecret(process.env[name], name);
    if (env[name] !== undefined) continue;
    problems.push({
      file,
      line: scenario.lineOfText(`env.${name}`),
      message: `The environment variable ${name} is not set. Set it, or remove \${env.${name}}.`,
    });
    return undefined;
  }

  let line = scenario.gameLine;
  try {
    const { error } = config.current();
    if (error) throw error;

    const fill = <T>(value: T): T =>
      interpolate(value, (reference) => lookUp(new Map([['env', env]]), reference));
    const game = config.game(fill(scenario.game));
    const choice = {
      profile: fill(scenario.profile),
      inputs: inputsFromText(game, fill(scenario.launchInputs ?? {})),
    };
    planLaunch(game, choice, { worker: 0, dataDir: '', configPath: config.path });

    const games = new Set([game.id]);
    for (const step of [...scenario.steps, ...scenario.invariants]) {
      line = step.line;
      const own = step.wait ?? (step.tool?.match(/^games[._]/) ? step.arguments : undefined);
      const named = step.gameId ?? (isObject(own) ? own.gameId : undefined);
      if (named && !String(named).includes('${')) games.add(config.game(String(named)).id);
    }
    return {
      ...scenario,
      game: game.id,
      profile: choice.profile,
      launchInputs: choice.inputs,
      env,
      games: [...games],
    };
  } catch (error) {
    problems.push({ file, line, message: toGabsError(error).message });
    return undefined;
  }
}
