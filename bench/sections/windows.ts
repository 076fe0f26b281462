import { join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { startWine } from '../../scripts/windows/wine.ts';
import { fromRoot } from '../support/sandbox.ts';
import type { Row } from '../support/table.ts';

const MEASURE = 'bench/windows/measure.ts';

async function underWine(): Promise<string> {
  const wine = await startWine();
  try {
    // Bundled at the same depth as its source, so that it finds the rest of the project.
    const outfile = join(wine.project, MEASURE.replace(/ts$/, 'mjs'));
    await build({
      entryPoints: [fromRoot(MEASURE)],
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      packages: 'external',
    });

    let output = '';
    const code = await wine.node([outfile], (text) => {
      output += text;
    });
    if (code !== 0) throw new Error(output);
    return output;
  } finally {
    await wine.stop();
  }
}

/** Restart and status with Node for Windows. The floor is the same game, ended and spawned by hand. */
export async function windows(): Promise<Row[]> {
  if (process.platform === 'win32')
    return JSON.parse((await execa('tsx', [fromRoot(MEASURE)], { preferLocal: true })).stdout);

  const hasWine = !(await execa('wine', ['--version'], { reject: false })).failed;
  return hasWine
    ? JSON.parse(await underWine())
    : [{ cells: { What: 'Not measured: it needs Windows or Wine' } }];
}
