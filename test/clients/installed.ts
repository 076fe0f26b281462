import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const FOLDER = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'gabs-ci/clients');

/** Whether to skip. In CI nothing is skipped, so a missing program fails. */
export const NOT_INSTALLED = !process.env.CI && !existsSync(join(FOLDER, 'installed'));
if (NOT_INSTALLED) console.warn('Skipped: run .ci/install-clients first.');

export const NEWER_NODE = join(FOLDER, 'node/bin/node');

export const inPackage = (path: string) => join(FOLDER, 'node_modules', path);
