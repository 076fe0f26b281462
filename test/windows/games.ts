import { join } from 'node:path';

const folder = process.env.GABS_TEST_GAMES;
if (!folder) throw new Error('Run these tests with "npm run test:windows", which builds their games.');

/** The programs built from ./games. The top of each source file says what it does. */
export const WINDOWED = join(folder, 'windowed.exe');
export const HANGING = join(folder, 'hanging.exe');
export const DIALOG = join(folder, 'dialog.exe');
export const CONSOLE = join(folder, 'console.exe');
export const LAUNCHER = join(folder, 'launcher.exe');

export const underWine = process.env.GABS_TEST_WINE === '1';
