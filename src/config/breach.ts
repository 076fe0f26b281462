import type { Path } from './forgive.ts';

/** A rule that the schema cannot express, broken at `path` within the game. */
export interface Breach {
  path: Path;
  message: string;
  /** The field is fine in itself, but the launch mode cannot honour it. */
  modeIncompatible?: boolean;
}

export type Breaches = Generator<Breach>;
