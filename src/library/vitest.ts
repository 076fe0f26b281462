import { basename, resolve } from 'node:path';
import { expect, type TestAPI, test } from 'vitest';
import { remove } from '../base/remove.ts';
import type { LibraryGame } from './game.ts';
import type { Game, GameEntry, LaunchOptions } from './types.ts';

export interface GameTestOptions extends Omit<LaunchOptions, 'signal'> {
  /** Where a failed test's trace is kept. Default `test-results`; `false` keeps none. */
  traces?: string | false;
  /** Whether an error that the game logs or raises fails the test. Default: the game's `errors.fail`. */
  failOnErrors?: boolean;
}

export interface PictureOptions {
  /** The share of the compared pixels that may differ. Default 0. */
  maxDiffRatio?: number;
  /** Parts of the picture that are not compared. */
  mask?: { x: number; y: number; width: number; height: number }[];
}

declare module 'vitest' {
  // biome-ignore lint/suspicious/noExplicitAny: it must repeat vitest's own declaration.
  interface Matchers<T = any> {
    /** Compares a game's picture, or a Buffer, with `<test file>-snapshots/<name>.png`. Await it. */
    toMatchPicture(name: string, options?: PictureOptions): Promise<void>;
  }
}

expect.extend({
  async toMatchPicture(
    received: Game | Buffer | Promise<Buffer>,
    name: string,
    options: PictureOptions = {},
  ) {
    if (this.isNot) throw new Error('toMatchPicture cannot be used with .not.');
    const { matchPicture } = await import('./match-picture.ts');
    // This is where vitest keeps --update.
    const update = (this.snapshotState as unknown as { _updateSnapshot?: string })._updateSnapshot === 'all';
    const { pass, message } = await matchPicture(await received, this.testPath ?? 'test', name, {
      ...options,
      update,
    });
    return { pass, message: () => message };
  },
});

const slug = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 80);

/** A vitest `test` whose `game` is launched afresh and stopped whatever happens. A game that breaks fails it. */
export function gameTest(
  game: string | GameEntry,
  { traces = 'test-results', failOnErrors, ...options }: GameTestOptions = {},
): TestAPI<{ game: Game }> {
  return test.extend<{ game: Game }>({
    async game({ task, signal, onTestFailed }, use) {
      const { launchGame } = await import('./launch.ts');
      const launched: LibraryGame = await launchGame(
        game,
        { ...options, signal },
        { test: task.name, failOnErrors },
      );
      const { verdict } = launched;
      const hasPassed = (): boolean => task.result?.state === 'pass';

      onTestFailed(async () => {
        if (traces === false) return;
        const folder = resolve(
          traces,
          `${slug(`${basename(task.file.name)} ${task.name}`)}${slug(` ${task.id}`)}`,
        );
        remove(folder);
        const error = task.result?.errors?.at(-1);
        if ((await launched.saveTrace(folder)) && error)
          error.message += `\nSee what happened: npx gabs view "${folder}"`;
      });

      try {
        await use(launched);
        if (hasPassed()) await verdict?.inspect();
        else verdict?.dismiss();
        const failure = task.result?.state === 'fail' ? task.result.errors?.at(-1) : verdict?.problem;
        if (failure) {
          await launched.noteScreen();
          launched.noteFailure(failure.message, {
            test: task.name,
            file: task.file.name,
            stack: failure.stack,
          });
        }
      } finally {
        await launched.close();
      }
      if (hasPassed() && verdict?.problem) throw verdict.problem;
    },
  });
}
