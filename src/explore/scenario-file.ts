import { dirname, relative } from 'node:path';
import { cutText } from '../base/cut-text.ts';
import { mapLeaves } from '../base/json.ts';
import { replaceSecrets } from '../base/secrets.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import { fixtureOf, type LocatedStep, withoutSnapshots } from '../steps/scenario.ts';
import { scenarioYaml } from '../steps/scenario-text.ts';
import type { Launch } from './attempt.ts';
import { type Move, PAUSE, referencesIn, stepOf, timeoutOf } from './move.ts';
import type { Symptom } from './symptoms.ts';

export const titleOf = ({ kind, message }: Symptom): string =>
  `${kind}: ${cutText(message.replace(/\s+/g, ' '), 160)}`;

/** The scenario that shows a symptom, as the text of the file at `path`. */
export function scenarioText(
  base: ReadyScenario,
  launch: Launch,
  symptom: Symptom,
  moves: Move[],
  path: string,
): string {
  const used = new Set(moves.flatMap(referencesIn).map(({ from }) => from));
  const taken = new Set(base.steps.map(({ save }) => save));
  const nameOf = (id: number): string | undefined => {
    const name = `step${base.steps.length + moves.findIndex((move) => move.id === id) + 1}`;
    return used.has(id) ? `${name}${taken.has(name) ? '_found' : ''}` : undefined;
  };
  const written = (steps: LocatedStep[]): unknown[] | undefined =>
    steps.length > 0 ? withoutSnapshots(steps).map(({ source }) => source) : undefined;
  const patience = (move: Move): object | false =>
    symptom.kind === 'hang' && move.tool !== PAUSE && { timeout: timeoutOf(move, launch.patienceSeconds) };
  const fixture = fixtureOf(base);

  const scenario = {
    name: titleOf(symptom),
    game: base.game,
    profile: base.profile,
    launchInputs: Object.keys(base.launchInputs ?? {}).length > 0 ? base.launchInputs : undefined,
    fixture: fixture && (relative(dirname(path), fixture).replaceAll('\\', '/') || '.'),
    seed: launch.seed,
    frozen: base.frozen,
    scene: base.scene,
    // Another finding's error must not keep this one failing.
    failOnErrors: symptom.kind === 'error',
    invariants: written(base.invariants),
    steps: [
      ...(written(base.steps) ?? []),
      ...moves.map((move) => ({ ...stepOf(move, nameOf), ...patience(move) })),
    ],
    teardown: written(base.teardown),
  };
  const launchKeys = mapLeaves({ profile: scenario.profile, launchInputs: scenario.launchInputs }, (leaf) =>
    typeof leaf === 'string'
      ? replaceSecrets(leaf, (secret, name) => (name ? `\${env.${name}}` : secret))
      : leaf,
  ) as object;
  return scenarioYaml({ ...scenario, ...launchKeys }).text;
}
