import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, fromRoot } from '../support/sandbox.ts';
import type { Engine } from './games.ts';

export interface OldBuild {
  commit: string;
  /** The file that plays one launch's moves. */
  player: string;
}

const RELEASE: OldBuild = { commit: '39211ec', player: 'src/playtest/explore/episode.ts' };
/** The release has neither pygame nor a browser. This commit has both, and still the release's way of searching. */
const WITH_MORE_ENGINES: OldBuild = { commit: '471f926', player: 'src/explore/attempt.ts' };

export const oldBuildFor = (engine: Engine | 'mod'): OldBuild =>
  engine === 'pygame' || engine === 'web' ? WITH_MORE_ENGINES : RELEASE;

/** One line of the file that BENCH_MOVES names: a move that begins, or the frame at which it ended. */
export interface MoveRecord {
  /** Set in the first move of a launch. */
  launch?: { seed: number; isReplay: boolean };
  step?: object;
  frame?: number;
}

// These builds count neither frames nor lines, so they are made to note their moves. Their choices stay the same.
const PLAYS_A_MOVE = 'next = await source.next(yield toStep(next.value, launch));';
const NOTES_A_MOVE = `
  const isReplay = options.sessionOptions?.trace === false;
  note({ launch: moves.length === 1 ? { seed: launch.seed, isReplay } : undefined, step: stepOf(next.value, savedName) });
  const outcome = yield toStep(next.value, launch);
  note({ frame: outcome.result.seen?.frame });
  next = await source.next(outcome);`;
const NOTE = `
  import { appendFileSync } from 'node:fs';
  const note = (record) => process.env.BENCH_MOVES && appendFileSync(process.env.BENCH_MOVES, JSON.stringify(record) + '\\n');`;

/** Builds it from git the first time, with today's libraries. */
export function oldProgram({ commit, player }: OldBuild): Command {
  const folder = fromRoot(`node_modules/.cache/gabs-bench/explorer-${commit}`);
  const stamp = join(folder, 'built-with.txt');
  const patch = NOTE + NOTES_A_MOVE;

  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== patch) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    execFileSync('git', ['archive', '--output', join(folder, 'source.tar'), commit], { cwd: fromRoot('') });
    execFileSync('tar', ['-xf', 'source.tar'], { cwd: folder });
    symlinkSync(fromRoot('node_modules'), join(folder, 'node_modules'));

    const source = readFileSync(join(folder, player), 'utf8');
    assert(source.includes(PLAYS_A_MOVE), `${player} of ${commit} is not as expected.`);
    writeFileSync(join(folder, player), `${NOTE}\n${source.replace(PLAYS_A_MOVE, NOTES_A_MOVE)}`);
    execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { cwd: folder });
    writeFileSync(stamp, patch);
  }
  return [process.execPath, join(folder, 'dist/gabs.js')];
}
