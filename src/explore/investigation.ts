import { remove } from '../base/remove.ts';
import { slug, writeNewFile } from '../config/new-file.ts';
import { writeWhole } from '../config/write.ts';
import { type Launch, type PlayedMoves, replay, type Stage } from './attempt.ts';
import { type Move, PAUSE } from './move.ts';
import { scenarioText, titleOf } from './scenario-file.ts';
import { shrink } from './shrink.ts';
import type { Kind, Symptom } from './symptoms.ts';
import type { Footprints } from './wander.ts';

/** A hang is suspected early, and believed only after the longest of these. */
export const PATIENCE_SECONDS = { playing: 3, shrinkingHang: 1.5, confirming: 10 };
const SHRINK_MS = 600_000;

export interface Finding {
  kind: Kind;
  message: string;
  file: string;
  /** How many the scenario has. */
  steps: number;
  /** Whether it showed again in a fresh launch. */
  reproduced: boolean;
  /** For one that did not: the trace of the launch in which it did. */
  trace?: string;
}

export interface Sighting {
  stage: Stage;
  seed: number | undefined;
  played: PlayedMoves;
  footprints: Footprints;
}

const pause = (seconds: number): Move => ({ id: 0, tool: PAUSE, args: { seconds } });

/** One symptom on its way to a finding. It is written down at once, so that Ctrl-C keeps it. */
export class Investigation {
  readonly finding: Finding;
  /** The shortest moves so far. */
  moves: Move[] = [];

  constructor(
    readonly symptom: Symptom,
    private readonly sighting: Sighting,
    folder: string,
  ) {
    const { kind, message, moves } = symptom;
    const { played } = sighting;
    const file = writeNewFile(folder, slug(titleOf(symptom)), '.yaml', '');
    const trace = file.replace(/\.yaml$/, '-trace');
    this.finding = { kind, message, file, steps: 0, reproduced: false };
    this.#write(moves > 0 ? played.moves.slice(0, moves) : [pause(0.2)]);
    if (played.session.recorder.trace.keep(trace)) this.finding.trace = trace;
  }

  /** Replays it, shrinks it, and replays what is then written. */
  async run(): Promise<void> {
    const { symptom, finding, moves: played } = this;
    const { stage, footprints } = this.sighting;
    const isFrozen = stage.scenario.frozen === true;
    const patience = symptom.kind === 'hang' ? PATIENCE_SECONDS.shrinkingHang : PATIENCE_SECONDS.confirming;
    const until = Date.now() + SHRINK_MS;
    const holds = async (moves: Move[]): Promise<number | undefined> =>
      Date.now() < until ? (await replay(stage, this.#launch(patience), moves, symptom))?.moves : undefined;

    // In a game that runs freely, a fault may come a moment after its cause.
    for (const moves of isFrozen ? [played] : [played, [...played, pause(1)]]) {
      if (!(await replay(stage, this.#launch(), moves, symptom))) continue;
      finding.reproduced = true;
      this.#write(moves);
      await shrink(moves, { footprints, isFrozen, holds, onShorter: (shorter) => this.#write(shorter) });

      // Shrinking may have followed a lucky run, so the whole sequence is the fallback.
      for (const candidate of new Set([this.moves, moves])) {
        const shown = await replay(stage, this.#launch(), candidate, symptom);
        finding.reproduced = shown !== undefined;
        this.#write(candidate, shown);
        if (shown) break;
      }
      break;
    }
    if (finding.reproduced) this.#dropTrace();
  }

  discard(): void {
    this.#dropTrace();
    remove(this.finding.file);
  }

  #launch(patienceSeconds: number = PATIENCE_SECONDS.confirming): Launch {
    return { seed: this.sighting.seed, patienceSeconds };
  }

  #write(moves: Move[], shown: Symptom = this.symptom): void {
    const { finding } = this;
    const { scenario } = this.sighting.stage;
    this.moves = moves;
    Object.assign(finding, { steps: scenario.steps.length + moves.length, message: shown.message });
    writeWhole(finding.file, scenarioText(scenario, this.#launch(), shown, moves, finding.file));
  }

  #dropTrace(): void {
    if (this.finding.trace) remove(this.finding.trace);
    this.finding.trace = undefined;
  }
}
