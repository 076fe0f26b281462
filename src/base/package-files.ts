import { fileURLToPath } from 'node:url';

// Bundled, this code lies directly in dist/.
export const packageFile = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const GABS_SCRIPT: string = packageFile('dist/gabs.js');
export const DEMO_SCRIPT: string = packageFile('dist/demo-game.js');
/** What runs inside an engine. */
export const MODS_FOLDER: string = packageFile('mods');
