import type { Coverage } from '../coverage/coverage.ts';
import type { Stage } from './attempt.ts';
import type { Experience } from './experience.ts';
import type { Sighting } from './investigation.ts';
import type { Move } from './move.ts';
import type { Patience } from './patience.ts';
import type { Probes } from './probes.ts';
import type { Random } from './random.ts';

/** What all launches of one exploration share, whichever way they choose their moves. */
export interface Means {
  globs: string[];
  probes: Probes;
  coverage: Coverage;
  patience: Patience;
}

/** One copy of the game. */
export interface Job {
  stage: Stage;
  random: Random;
  /** How many launches it has had. */
  round: number;
  /** Asks for so many new moves, and gets as many as the plan has left. */
  take(moves: number): number;
}

export interface Strategy {
  readonly places: number;
  readonly experience: Experience;
  /** Plays one launch. `toGoal` has the moves after which the goal held, if it did. */
  play(job: Job): Promise<Sighting & { toGoal?: Move[] }>;
}
