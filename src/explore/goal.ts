// Turns the moves that reached a goal into a short scenario, which ends by checking it.

import { cutText } from '../base/cut-text.ts';
import { asStepText } from '../base/step-text.ts';
import { writeNewFile } from '../config/new-file.ts';
import { replay } from './attempt.ts';
import type { Sighting } from './investigation.ts';
import type { Move } from './move.ts';
import type { Patience } from './patience.ts';
import { EVAL_TOOL, isTrue, probe } from './probes.ts';
import { writeScenario } from './scenario-file.ts';
import { shrink } from './shrink.ts';
import { otherErrors } from './symptoms.ts';

const MOST_TRIES = 40;

export class Goal {
  /** Set once a fresh launch has reached it too. */
  proof: { file: string; steps: number } | undefined;
  /** How often it was reached by moves that did not reach it again. */
  unrepeated = 0;

  constructor(
    private readonly code: string,
    private readonly folder: string,
    private readonly patience: Patience,
  ) {}

  /** The file is whole after each improvement, so Ctrl-C loses nothing. */
  async prove({ stage, launch, footprints }: Sighting, moves: Move[]): Promise<void> {
    const { code } = this;
    let ignoreErrors: string[] = [];
    const holds = async (some: Move[]): Promise<number | undefined> => {
      let isReached = false;
      const patient = { ...launch, patienceSeconds: this.patience.written };
      const { symptoms, errors } = await replay(stage, patient, some, async (game) => {
        isReached = isTrue((await probe({ goal: code }, game)).goal?.value);
      });
      if (!isReached || symptoms.some(({ kind }) => kind !== 'error')) return undefined;
      ignoreErrors = otherErrors(errors);
      return some.length;
    };
    if ((await holds(moves)) === undefined) return void this.unrepeated++;

    const file = writeNewFile(this.folder, 'goal', '.yaml', '');
    const write = (some: Move[]): void => {
      const steps = writeScenario(file, stage.scenario, launch, some, {
        name: `goal: ${cutText(code.replace(/\s+/g, ' '), 160)}`,
        failOnErrors: stage.scenario.failOnErrors,
        // Errors on the way are findings of their own.
        ignoreErrors,
        lastStep: { tool: EVAL_TOOL, arguments: { code: asStepText(code) }, expect: 'value' },
      });
      this.proof = { file, steps };
    };
    write(moves);
    const isFrozen = stage.scenario.frozen === true;
    await shrink(moves, { footprints, isFrozen, mostTries: MOST_TRIES, holds, onShorter: write });
  }
}
