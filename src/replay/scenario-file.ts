// Writes what a launch played as a scenario, with the saves that it began with beside it.

import { renameSync } from 'node:fs';
import { basename } from 'node:path';
import type { JsonObject } from '../base/json.ts';
import { remove } from '../base/remove.ts';
import { writeWhole } from '../config/write.ts';
import { readLastLaunch } from '../launch/claim/last-launch.ts';
import { replaceFolder } from '../launch/saves/copy.ts';
import { replayFolder } from '../launch/saves/replay-folder.ts';
import type { Session } from '../session/session.ts';
import { scenarioYaml } from '../steps/scenario-text.ts';
import { withoutSecrets } from '../trace/trace-line.ts';
import { beginningOf, savesIn } from './launch-record.ts';

export interface ScenarioFile {
  path: string;
  steps: number;
  /** The folder with the saves. */
  fixture?: string;
  /** The environment variables that stand in for secrets. */
  env?: string[];
}

/** The variables of unnamed secrets count from 1. */
const numberUnnamed = (name: string, position: number): string =>
  name.startsWith('GABS_SECRET_') ? `GABS_SECRET_${position}` : name;

/** `check` is given the file before that has replaced anything, and may throw. */
export async function writeScenario(
  session: Session,
  path: string,
  name: string,
  steps: JsonObject[],
  check?: (draft: string) => void,
): Promise<ScenarioFile> {
  const { profile, inputs = {}, seed, frozen } = readLastLaunch(session.home) ?? {};
  const beginning = beginningOf(session);
  const saves = beginning && savesIn(replayFolder(session.home));
  const fixture = `${path}-saves`;

  const launchInputs = Object.keys(inputs).length > 0 ? inputs : undefined;
  // A text may have become known as a secret only after the call that used it.
  const hidden = withoutSecrets({ name, launchInputs }) as JsonObject;
  const { text, env } = scenarioYaml(
    {
      name: hidden.name,
      game: session.id,
      profile,
      launchInputs: hidden.launchInputs,
      seed: beginning?.seed ?? seed,
      // With a journal, the frames that ran in real time are steps too.
      frozen: beginning?.seed !== undefined || frozen,
      scene: beginning?.scene,
      fixture: saves && basename(fixture),
      steps: steps.map(withoutSecrets),
    },
    numberUnnamed,
  );

  const draft = `${path}.new`;
  try {
    writeWhole(draft, text);
    check?.(draft);
    if (saves) await replaceFolder(fixture, saves);
    else remove(fixture);
    renameSync(draft, path);
  } finally {
    remove(draft);
  }
  return { path, steps: steps.length, fixture: saves && fixture, env: env.length > 0 ? env : undefined };
}
