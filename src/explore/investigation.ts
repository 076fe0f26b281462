import { cutText } from '../base/cut-text.ts';
import { remove } from '../base/remove.ts';
import { slug, writeNewFile } from '../config/new-file.ts';
import { type Launch, type PlayedMoves, replay, type Stage } from './attempt.ts';
import { type Footprints, type Move, PAUSE } from './move.ts';
import type { Patience } from './patience.ts';
import { writeScenario } from './scenario-file.ts';
import { shrink } from './shrink.ts';
import { type Kind, otherErrors, type Symptom } from './symptoms.ts';
import { holding } from './timed.ts';

const MOST_TRIES = 120;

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

/** One launch of an exploration, and what came of it. */
export interface Sighting {
  stage: Stage;
  launch: Launch;
  played: PlayedMoves;
  footprints: Footprints;
}

const pause = (seconds: number): Move => ({ id: 0, tool: PAUSE, args: { seconds } });

const titleOf = ({ kind, message }: Symptom): string =>
  `${kind}: ${cutText(message.replace(/\s+/g, ' '), 160)}`;

/** One symptom on its way to a finding. It is written down at once, so that Ctrl-C keeps it. */
export class Investigation {
  readonly finding: Finding;
  /** The shortest moves so far. */
  moves: Move[] = [];
  /** The longest call of a replay that turned out not to hang. */
  slowestSeconds = 0;
  /** Those that came with it in the last replay that showed it. */
  #otherErrors: string[] = [];

  constructor(
    readonly symptom: Symptom,
    private readonly sighting: Sighting,
    folder: string,
    private readonly patience: Patience,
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
    const { symptom, finding, patience, moves: played } = this;
    const { stage, footprints } = this.sighting;
    const isFrozen = stage.scenario.frozen === true;
    const isHang = symptom.kind === 'hang';
    const shows = async (moves: Move[], patienceSeconds: number): Promise<Symptom | undefined> =>
      this.#symptomIn(await replay(stage, { ...this.sighting.launch, patienceSeconds }, moves));

    // In a game that runs freely, a fault may come a moment after its cause.
    for (const moves of isFrozen ? [played] : [played, [...played, pause(1)]]) {
      if (!(await shows(moves, isHang ? patience.playing : patience.written))) continue;
      finding.reproduced = !isHang;
      this.#write(moves);
      await shrink(moves, {
        footprints,
        isFrozen,
        mostTries: isFrozen ? MOST_TRIES : Number.POSITIVE_INFINITY,
        holds: async (some) => (await shows(some, isHang ? patience.shrinking : patience.written))?.moves,
        onShorter: (shorter) => this.#write(shorter),
      });

      // Shrinking may have followed a lucky run, so the whole sequence is the fallback.
      for (const candidate of new Set([this.moves, moves])) {
        const shown = await (isHang ? this.#confirmHang(candidate) : shows(candidate, patience.written));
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

  #symptomIn({ symptoms, errors }: PlayedMoves): Symptom | undefined {
    // A replay joins many moves into one call, so an error that the game once outlived may come with the crash.
    const outlived = new Set(this.sighting.played.errors.map(({ cause }) => cause));
    const bare = symptoms.flatMap((one) => (one.bare && outlived.has(one.cause) ? one.bare : []));
    const shown = [...symptoms, ...bare, ...errors].find(({ cause }) => cause === this.symptom.cause);
    if (shown) this.#otherErrors = otherErrors(errors, shown);
    return shown;
  }

  async #confirmHang(moves: Move[]): Promise<Symptom | undefined> {
    const { stage, launch } = this.sighting;
    const patienceSeconds = this.patience.confirming();
    const patient = { ...launch, patienceSeconds, mayQuitSlowly: true };
    let played = await replay(stage, patient, moves);
    // The checks after the last move have a short deadline of their own, which a slow load may pass.
    if (this.#symptomIn(played) && played.failedAtEnd) {
      const wait = stage.scenario.frozen ? { id: 0, ...holding([], 1) } : pause(patienceSeconds);
      played = await replay(stage, patient, [...moves, wait]);
    }
    const shown = this.#symptomIn(played);
    if (!shown && played.slowestSeconds < patienceSeconds) this.slowestSeconds = played.slowestSeconds;
    return shown;
  }

  #write(moves: Move[], shown: Symptom = this.symptom): void {
    const { finding } = this;
    const { stage, launch } = this.sighting;
    this.moves = moves;
    finding.message = shown.message;
    finding.steps = writeScenario(finding.file, stage.scenario, launch, moves, {
      name: titleOf(shown),
      // Another finding's error must not keep this one failing.
      failOnErrors: shown.kind === 'error',
      ignoreErrors: shown.kind === 'error' ? this.#otherErrors : [],
      patienceSeconds: shown.kind === 'hang' ? this.patience.written : undefined,
    });
  }

  #dropTrace(): void {
    if (this.finding.trace) remove(this.finding.trace);
    this.finding.trace = undefined;
  }
}
