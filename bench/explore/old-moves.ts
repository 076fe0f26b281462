import { existsSync, readFileSync } from 'node:fs';
import type { MoveRecord } from './old-build.ts';

export interface OldLaunch {
  seed: number;
  /** Whether it was made to confirm or shrink a finding. */
  isReplay: boolean;
  steps: object[];
  /** A frozen launch begins at frame 0. A move that ends the game is not counted. */
  frames: number;
}

/** What an old explorer did, from the file in which it noted its moves. */
export function readLaunches(file: string): OldLaunch[] {
  const launches: OldLaunch[] = [];
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  for (const { launch, step, frame } of lines.map((line): MoveRecord => JSON.parse(line))) {
    if (launch) launches.push({ ...launch, steps: [], frames: 0 });
    const latest = launches.at(-1) as OldLaunch;
    if (step) latest.steps.push(step);
    latest.frames = Math.max(latest.frames, frame ?? 0);
  }
  return launches;
}
