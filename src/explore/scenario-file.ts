import { dirname, relative } from 'node:path';
import { mapLeaves } from '../base/json.ts';
import { replaceSecrets } from '../base/secrets.ts';
import { writeWhole } from '../config/write.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import { fixtureOf, type LocatedStep, withoutSnapshots } from '../steps/scenario.ts';
import { scenarioYaml } from '../steps/scenario-text.ts';
import type { Launch } from './attempt.ts';
import { type Move, PAUSE, referencesIn, stepOf, timeoutOf } from './move.ts';
import { asWritten } from './timed.ts';

/** What a scenario is written for. */
export interface Purpose {
  name: string;
  failOnErrors: boolean | undefined;
  ignoreErrors: string[];
  /** For a hang: how long each step may take. */
  patienceSeconds?: number;
  lastStep?: object;
}

/** Writes the scenario that makes these moves, and returns how many steps it has. */
export function writeScenario(
  path: string,
  base: ReadyScenario,
  launch: Pick<Launch, 'seed' | 'mayJoin'>,
  made: Move[],
  { name, failOnErrors, ignoreErrors, patienceSeconds, lastStep }: Purpose,
): number {
  const moves = asWritten(made, launch.mayJoin);
  const used = new Set(moves.flatMap(referencesIn).map(({ from }) => from));
  const taken = new Set(base.steps.map(({ save }) => save));
  const nameOf = (id: number): string | undefined => {
    const name = `step${base.steps.length + moves.findIndex((move) => move.id === id) + 1}`;
    return used.has(id) ? `${name}${taken.has(name) ? '_found' : ''}` : undefined;
  };
  const written = (steps: LocatedStep[]): unknown[] | undefined =>
    steps.length > 0 ? withoutSnapshots(steps).map(({ source }) => source) : undefined;
  const patience = (move: Move): object | false =>
    patienceSeconds !== undefined && move.tool !== PAUSE && { timeout: timeoutOf(move, patienceSeconds) };
  const ignored = [...new Set([...(base.ignoreErrors ?? []), ...ignoreErrors])];
  const fixture = fixtureOf(base);

  const scenario = {
    name,
    game: base.game,
    profile: base.profile,
    launchInputs: Object.keys(base.launchInputs ?? {}).length > 0 ? base.launchInputs : undefined,
    fixture: fixture && (relative(dirname(path), fixture).replaceAll('\\', '/') || '.'),
    seed: launch.seed,
    frozen: base.frozen,
    scene: base.scene,
    failOnErrors,
    ignoreErrors: ignored.length > 0 ? ignored : undefined,
    invariants: written(base.invariants),
    steps: [
      ...(written(base.steps) ?? []),
      ...moves.map((move) => ({ ...stepOf(move, nameOf), ...patience(move) })),
      ...(lastStep ? [lastStep] : []),
    ],
    teardown: written(base.teardown),
  };
  const launchKeys = mapLeaves({ profile: scenario.profile, launchInputs: scenario.launchInputs }, (leaf) =>
    typeof leaf === 'string'
      ? replaceSecrets(leaf, (secret, name) => (name ? `\${env.${name}}` : secret))
      : leaf,
  ) as object;
  writeWhole(path, scenarioYaml({ ...scenario, ...launchKeys }).text);
  return scenario.steps.length;
}
