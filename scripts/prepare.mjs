// Plain JavaScript, because it may run before the build tools exist:
// for a global install from a git URL, npm does not put them in the clone.

import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/tsx')) {
  execSync('npm ci --ignore-scripts --include=dev --global=false --prefix=.', { stdio: 'inherit' });
}
execSync('npm run build --global=false', { stdio: 'inherit' });
