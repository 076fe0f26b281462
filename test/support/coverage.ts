import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { createWorld } from './world.ts';

export const evaluate = (code: string, more: object = {}) => ({
  tool: 'script/eval',
  arguments: { code },
  ...more,
});

/** The records of an lcov.info, by their paths with forward slashes. */
function parseLcov(text: string) {
  const records = text.split('end_of_record').slice(0, -1);
  return new Map(
    records.map((record) => {
      const all = (pattern: RegExp) => [...record.matchAll(pattern)].map(([, value]) => value);
      return [
        all(/^SF:(.*)/gm)[0].replaceAll('\\', '/'),
        {
          hit: all(/^DA:(\d+),1/gm).map(Number),
          missed: all(/^DA:(\d+),0/gm).map(Number),
          called: all(/^FNDA:1,(.*)/gm),
          uncalled: all(/^FNDA:0,(.*)/gm),
        },
      ];
    }),
  );
}

/** Tests the game `g` with one scenario for each list of steps, and reads the report. */
export async function measure(
  world: ReturnType<typeof createWorld>,
  scenarios: object[][],
  ...flags: string[]
) {
  const files = scenarios.map((steps, index) =>
    world.write(`${index}.yaml`, stringify({ game: 'g', steps })),
  );
  const done = await world.cli('test', ...files, '--json', '--coverage', 'report', ...flags);
  if (!done.json?.coverage) throw new Error(done.stdout + done.stderr);
  return {
    ...done.json,
    failures: done.json.scenarios.map(({ failure }) => failure?.message),
    files: parseLcov(readFileSync(join(world.home, 'report/lcov.info'), 'utf8')),
  };
}

/** What a record must say of a script whose statements are marked RUNS or NEVER, in comments. */
export const asMarked = (source: string) => ({
  hit: linesWith(source, 'RUNS'),
  missed: linesWith(source, 'NEVER'),
});

/** The numbers of the lines that hold this text. */
export const linesWith = (source: string, mark: string) =>
  source.split('\n').flatMap((line, index) => (line.includes(mark) ? index + 1 : []));
