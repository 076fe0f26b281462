// The GitHub workflow of `gabs init --ci`. What the user has named goes only into values, never into a script.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { VERSION } from '../../base/version.ts';
import type { EngineName } from '../../bridge/engines/engines.ts';
import { slug } from '../../config/new-file.ts';
import { foldersUp, wayTo } from './paths.ts';
import type { Found } from './recognise.ts';
import { asText, ENGINE_SETUPS, pathText } from './workflow-engines.ts';

/** GABS is on no registry, so the repository carries it. Many a .gitignore lists *.tgz. */
export const PACKED_GABS = '.github/gabs.tar.gz';

const HEAD = `# Written by gabs init --ci of GABS ${VERSION}, which never changes it again.
# To upgrade the GABS that it installs, delete ${PACKED_GABS} and run that command again.
`;

/** GitHub reads workflows only at the top of a repository. One that is the home folder holds dotfiles, not this game. */
export const repositoryOf = (root: string): string =>
  foldersUp(root).find((folder) => folder !== homedir() && existsSync(join(folder, '.git'))) ?? root;

/** A repository may hold several games. */
export function workflowPath(root: string, repository: string): string {
  const name = ['playtests', slug(wayTo(repository, root))].filter(Boolean).join('-');
  return join(repository, '.github', 'workflows', `${name}.yml`);
}

export async function workflowText(
  type: EngineName,
  { project, target, keys }: Found,
  { root, repository, gameId }: { root: string; repository: string; gameId: string },
  signal: AbortSignal,
): Promise<string> {
  const { steps, program } = await ENGINE_SETUPS[type]({ project, target, repository }, signal);
  const inRoot = root === repository ? {} : { 'working-directory': pathText(repository, root) };

  const playtest = {
    // The names and versions of the engines' packages belong to this release.
    'runs-on': 'ubuntu-26.04',
    'timeout-minutes': 30,
    steps: [
      { uses: 'actions/checkout@v7', with: { lfs: true } },
      { uses: 'actions/setup-node@v7', with: { 'node-version': 24 } },
      { name: 'Install GABS', run: `npm install --global ./${PACKED_GABS}` },
      ...steps,
      {
        name: "Name this runner's engine in the config",
        ...inRoot,
        env: {
          GAME: asText(gameId),
          PROJECT: project ? pathText(root, project) : asText(keys?.url ?? ''),
          ENGINE: program,
        },
        run: 'gabs init "$PROJECT" --id="$GAME" --target="$ENGINE" --configDir .gabs --no-check',
      },
      {
        name: 'Run the playtests',
        ...inRoot,
        run: 'gabs test playtests --configDir .gabs --report "$RUNNER_TEMP/report/report.html" --junit "$RUNNER_TEMP/report/junit.xml" --trace "$RUNNER_TEMP/report/traces"',
      },
      {
        uses: 'actions/upload-artifact@v7',
        if: 'always()',
        with: { name: 'playtest-report', path: '${{ runner.temp }}/report' },
      },
    ],
  };
  const workflow = {
    name: asText(`Playtests of ${gameId}`),
    on: ['push', 'pull_request'],
    permissions: { contents: 'read' },
    jobs: { playtest },
  };
  return HEAD + stringify(workflow, { lineWidth: 0, aliasDuplicateObjects: false });
}
