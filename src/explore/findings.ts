import { type Finding, Investigation, type Sighting } from './investigation.ts';
import { type Move, PAUSE } from './move.ts';
import type { Patience } from './patience.ts';
import { identityOf, type Symptom } from './symptoms.ts';

const MAX_FINDINGS = 100;

const identity = (symptom: Symptom, moves: Move[]): string =>
  identityOf(
    symptom,
    moves.findLast(({ tool }) => tool !== PAUSE),
  );

/** What an exploration has found, each cause once. */
export class Findings {
  readonly #found = new Map<Finding, Investigation>();
  readonly #known = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly patience: Patience,
    private readonly onFinding: (finding: Finding) => void,
  ) {}

  get list(): Finding[] {
    return [...this.#found.keys()];
  }

  get isFull(): boolean {
    return this.#found.size >= MAX_FINDINGS;
  }

  /** Takes up each symptom of a launch whose cause is new. */
  open(sighting: Sighting): Investigation[] {
    const { symptoms, moves } = sighting.played;
    const opened = symptoms
      .filter((symptom) => this.#isNew(identity(symptom, moves.slice(0, symptom.moves))))
      .map((symptom) => new Investigation(symptom, sighting, this.folder, this.patience));
    for (const one of opened) this.#found.set(one.finding, one);
    return opened;
  }

  async settle(investigation: Investigation): Promise<void> {
    const { symptom, finding } = investigation;
    const first = identity(symptom, investigation.moves);
    await investigation.run();

    // Shrunk, a crash may turn out to be one that another move noticed first.
    const last = identity(symptom, investigation.moves);
    const isRepeat = last !== first && !this.#isNew(last);
    // A move that answers when it is given longer was slow, and no more.
    const wasSlow = symptom.kind === 'hang' && !finding.reproduced;
    // With more patience the search gets past it, and may meet a real hang in the same move.
    if (wasSlow && this.patience.allow(investigation.slowestSeconds))
      for (const cause of [first, last]) this.#known.delete(cause);
    if (!isRepeat && !wasSlow) return this.onFinding(finding);

    this.#found.delete(finding);
    investigation.discard();
  }

  /** For the end. An interruption may have left a hang that nothing has confirmed, and that is no finding. */
  dropSuspicions(): void {
    for (const [finding, investigation] of this.#found) {
      if (finding.kind !== 'hang' || finding.reproduced) continue;
      this.#found.delete(finding);
      investigation.discard();
    }
  }

  #isNew(cause: string): boolean {
    return !this.#known.has(cause) && Boolean(this.#known.add(cause));
  }
}
