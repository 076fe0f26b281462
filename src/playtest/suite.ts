import { basename, extname, resolve, sep } from 'node:path';
import type { ConfigStore } from '../config/store.ts';
import { prepareScenario, type ReadyScenario } from '../steps/ready-scenario.ts';
import { type FileProblem, fixtureOf, loadScenario, type Scenario, splitTags } from '../steps/scenario.ts';
import { findTool, TOOL_NAMES } from '../tools/registry.ts';
import { findScenarioFiles } from './files.ts';

export interface Selection {
  tags: string[];
  /** Text that a scenario's name must hold. */
  grep?: string;
  shard?: { index: number; count: number };
}

/** Every file is checked, but only the scenarios that will run need their games and variables to exist here. */
export async function loadSuite(
  paths: string[],
  selection: Selection,
  config: ConfigStore,
): Promise<{ scenarios: ReadyScenario[]; problems: FileProblem[] }> {
  const { files, problems } = await findScenarioFiles(paths);
  const surroundings = { findTool, toolNames: TOOL_NAMES, configDir: config.dir };
  const all = files.map((file) => ({
    file,
    ...loadScenario(file, basename(file, extname(file)), surroundings),
  }));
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
      scenario.skip
        ? { ...scenario, env: {}, games: [] }
        : (prepareScenario(scenario, config, problems) ?? []),
    );
  return { scenarios, problems };
}

/** A folder that holds scenarios too is no excuse for a broken one among them. */
function isSaveIn(fixture: string, file: string, all: { file: string; scenario?: Scenario }[]): boolean {
  const isInside = (path: string): boolean => resolve(path).startsWith(fixture + sep);
  return isInside(file) && !all.some((other) => other.scenario && isInside(other.file));
}
