import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const LIBRARY_ENTRIES = {
  library: 'src/library/index.ts',
  vitest: 'src/library/vitest.ts',
  watchdog: 'src/playtest/watchdog/main.ts',
};

/** All that the package's exports name. Their public types import nothing else of GABS. */
const DECLARED = [
  'src/library/index.ts',
  'src/library/vitest.ts',
  'src/library/types.ts',
  'src/base/errors.ts',
];

export function writeDeclarations(root: string): void {
  const flags =
    '--ignoreConfig --declaration --emitDeclarationOnly --noCheck --noResolve --target es2023 --module preserve';
  const folders = ['--rootDir', 'src', '--outDir', 'dist/types'];
  execFileSync(
    process.execPath,
    [join(root, 'node_modules/typescript/bin/tsc'), ...flags.split(' '), ...folders, ...DECLARED],
    {
      cwd: root,
      stdio: 'inherit',
    },
  );
}
