import { basename, extname, resolve, sep } from 'node:path';
import { GabsError, toGabsError } from '../base/errors.ts';
import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { rememberSecret } from '../base/secrets.ts';
import { hasAbility } from '../config/bridge-types.ts';
import type { ConfigStore } from '../config/store.ts';
import { inputsFromText, planLaunch } from '../launch/plan/plan.ts';
import { interpolate, lookUp } from '../steps/variables.ts';
import { assertFixture } from './data-dir.ts';
import { findScenarioFiles } from './files.ts';
import { type FileProblem, fixtureOf, loadScenario, type Scenario, splitTags } from './scenario.ts';

export interface Selection {
  tags: string[];
  /** Text that a scenario's name must hold. */
  grep?: string;
  shard?: { index: number; count: number };
}

/** A scenario that fits this machine's config and environment. */
export interface ReadyScenario extends Scenario {
  env: JsonObject;
  /** Every game that it names, its own first. */
  games: string[];
}

/** Every file is checked, but only the scenarios that will run need their games and variables to exist here. */
export async function loadSuite(
  paths: string[],
  selection: Selection,
  config: ConfigStore,
): Promise<{ scenarios: ReadyScenario[]; problems: FileProblem[] }> {
  const { files, problems } = await findScenarioFiles(paths);
  const all = files.map((file) => ({ file, ...loadScenario(file, basename(file, extname(file))) }));
  // A game's saves may well be YAML.
  const fixtures = all.flatMap(({ scenario }) => (scenario && fixtureOf(scenario)) ?? []);
  const loaded = all.filter(
    ({ file, scenario }) => scenario || !fixtures.some((folder) => isSaveIn(folder, file, all)),
  );
  problems.push(...loaded.flatMap((result) => result.problems));

  const wanted = splitTags(selection.tags).map((tag) => tag.toLowerCase());
  const { index = 1, count = 1 } = selection.shard ?? {};
  const scenarios = loaded
    .flatMap(({ scenario }) => scenario ?? [])
    .filter(({ tags = [] }) => wanted.length === 0 || tags.some((tag) => wanted.includes(tag.toLowerCase())))
    .filter(({ name }) => name.toLowerCase().includes(selection.grep?.toLowerCase() ?? ''))
    .filter((_, position) => position % count === index - 1)
    .flatMap((scenario) =>
      scenario.skip ? { ...scenario, env: {}, games: [] } : (prepare(scenario, config, problems) ?? []),
    );
  return { scenarios, problems };
}

/** A folder that holds scenarios too is no excuse for a broken one among them. */
function isSaveIn(fixture: string, file: string, all: { file: string; scenario?: Scenario }[]): boolean {
  const isInside = (path: string): boolean => resolve(path).startsWith(fixture + sep);
  return isInside(file) && !all.some((other) => other.scenario && isInside(other.file));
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

    const fixture = fixtureOf(scenario);
    line = scenario.lineOfKey('fixture');
    if (fixture) assertFixture(fixture);
    // Or the game would play on its usual saves, and the scenario would test those.
    if (fixture && !hasAbility(game, 'saves') && !toJson(game).includes('${dataDir}')) {
      throw new GabsError(
        'invalid_argument',
        `Game "${game.id}" would never see the fixture. Pass it \${dataDir} in its args, env or workingDir.`,
      );
    }

    const games = new Set([game.id]);
    for (const step of [...scenario.steps, ...scenario.invariants, ...scenario.teardown]) {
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
