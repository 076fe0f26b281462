import { GabsError, toGabsError } from '../base/errors.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import { mask, rememberSecret } from '../base/secrets.ts';
import type { ConfigStore } from '../config/store.ts';
import { inputsFromText, planLaunch } from '../launch/plan/plan.ts';
import { assertFixture, assertTakesSaves } from '../launch/saves/data-dir.ts';
import { valueOfVariable } from '../trace/trace-line.ts';
import { type FileProblem, fixtureOf, loadScenario, type Scenario, type Surroundings } from './scenario.ts';
import { interpolate, lookUp } from './variables.ts';

/** A scenario that fits this machine's config and environment. */
export interface ReadyScenario extends Scenario {
  env: JsonObject;
  /** Every game that it names, its own first. */
  games: string[];
}

/** Nothing if it does not fit, and `problems` then says why. */
export function prepareScenario(
  scenario: Scenario,
  config: ConfigStore,
  problems: FileProblem[],
): ReadyScenario | undefined {
  const { file } = scenario;
  const env: JsonObject = {};

  for (const name of scenario.envNames) {
    const value = valueOfVariable(name);
    env[name] = value;
    rememberSecret(value, name);
    if (value !== undefined) continue;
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
    if (fixture) assertTakesSaves(game, 'the fixture');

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

/** One file that is to be played now. Throws its first problem. */
export function loadReadyScenario(
  file: string,
  defaultName: string,
  tools: Omit<Surroundings, 'configDir'>,
  config: ConfigStore,
): ReadyScenario {
  const { scenario, problems } = loadScenario(file, defaultName, { ...tools, configDir: config.dir });
  const ready = scenario && prepareScenario(scenario, config, problems);
  if (ready) return ready;
  throw new GabsError('invalid_argument', mask(`${file}:${problems[0]?.line}: ${problems[0]?.message}`));
}
