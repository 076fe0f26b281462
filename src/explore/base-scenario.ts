import { existsSync } from 'node:fs';
import { GabsError } from '../base/errors.ts';
import { cleanPath } from '../config/paths.ts';
import type { ConfigStore } from '../config/store.ts';
import { loadSuite } from '../playtest/suite.ts';
import { findCheckpoint, isScenarioPath } from '../steps/checkpoint-files.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';

/** The scenario that every launch begins with: the file or the checkpoint `from`, or else an empty one. */
export async function baseScenario(
  gameId: string,
  from: string | undefined,
  config: ConfigStore,
): Promise<ReadyScenario> {
  const { id } = config.game(gameId);
  if (from === undefined) {
    const lines = { gameLine: 0, lineOfKey: (): number => 0, lineOfText: (): number => 0 };
    return {
      name: 'explore',
      file: '',
      game: id,
      games: [id],
      steps: [],
      invariants: [],
      teardown: [],
      env: {},
      envNames: new Set(),
      ...lines,
    };
  }

  const {
    scenarios: [scenario, another],
    problems,
  } = await loadSuite(
    [existsSync(cleanPath(from)) || isScenarioPath(from) ? from : findCheckpoint(config.dir, id, from)],
    { tags: [] },
    config,
  );
  const refuse = (message: string): GabsError => new GabsError('invalid_argument', message);
  if (problems.length > 0)
    throw refuse(problems.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n'));
  if (!scenario || another) throw refuse(`--from takes one scenario file, which ${from} is not.`);
  if (scenario.skip) throw refuse(`${from} is marked "skip". Remove that to explore from it.`);
  if (scenario.game !== id)
    throw refuse(
      `${from} is a scenario for "${scenario.game}", not for "${id}". Name the same game in both.`,
    );
  return scenario;
}
