import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const SOURCES = fileURLToPath(new URL('../../test/windows/games', import.meta.url));
const COMPILER = process.platform === 'win32' ? 'gcc' : 'x86_64-w64-mingw32-gcc';
const SUBSYSTEMS = {
  windowed: '-mwindows',
  hanging: '-mwindows',
  dialog: '-mwindows',
  console: '-mconsole',
  launcher: '-mconsole',
};

const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Compiles the test games into `folder` with MinGW, leaving those that are up to date. */
export async function buildGames(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const [name, subsystem] of Object.entries(SUBSYSTEMS)) {
    const source = join(SOURCES, `${name}.c`);
    const program = join(folder, `${name}.exe`);
    if (changedAt(program) > Math.max(changedAt(source), changedAt(join(SOURCES, 'game.h')))) continue;
    await execa(COMPILER, ['-Wall', '-Werror', '-s', '-municode', subsystem, '-o', program, source]);
  }
}
