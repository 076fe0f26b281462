// How each engine, and what its project needs, gets onto GitHub's Ubuntu runner.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import type { JsonObject } from '../../base/json.ts';
import type { EngineName } from '../../bridge/engines/engines.ts';
import { checkGodot, usesCSharp } from '../../bridge/engines/godot/project.ts';
import { foldersUp, isWithin, wayTo } from './paths.ts';

const PYTHON_ANSWER_MS = 20_000;

interface Local {
  /** Absent for a browser game that is served elsewhere. */
  project?: string;
  /** The user's own copy of the engine. */
  target: string;
  repository: string;
}

interface Setup {
  steps: JsonObject[];
  /** For `--target`, once the steps have run. */
  program: string;
}

/** GitHub evaluates `${{` in any value, however it is quoted. */
export const asText = (text: string): string => text.replaceAll('${{', () => "${{ '${{' }}");

export const pathText = (from: string, to: string): string =>
  from === to ? '.' : asText(`./${wayTo(from, to)}`);

const aptInstall = (name: string, ...packages: string[]): JsonObject => ({
  name: `Install ${name}`,
  run: `sudo apt-get update\nsudo apt-get install --yes --no-install-recommends ${packages.join(' ')}\n`,
});

/** A virtual display, and OpenGL in software. */
const DISPLAY = ['xvfb', 'libgl1', 'libgl1-mesa-dri'];

/** The nearest file with one of these names, from `folder` up to the top of the repository. */
function nearest(
  names: string[],
  folder: string,
  repository: string,
): { folder: string; name: string } | undefined {
  return foldersUp(folder)
    .filter((one) => isWithin(repository, one))
    .flatMap((one) => names.map((name) => ({ folder: one, name })))
    .find((place) => existsSync(join(place.folder, place.name)));
}

async function godot({ project = '', target, repository }: Local, signal: AbortSignal): Promise<Setup> {
  // A build from source says only "dev", and has no release of its own.
  const [, number, status = 'stable'] =
    /^(\d+(?:\.\d+)+)(?:\.((?:dev|beta|rc)\d+))?/.exec(await checkGodot(target, project, signal)) ?? [];
  const isDotNet = usesCSharp(project);
  const file = `Godot_v\${VERSION}_${isDotNet ? 'mono_linux_x86_64' : 'linux.x86_64'}.zip`;
  const loadedLater = ['libxcursor1', 'libxi6', 'libxinerama1', 'libxrandr2', 'libxkbcommon0', 'libvulkan1'];

  return {
    program: '${{ runner.temp }}/godot',
    steps: [
      aptInstall('a display', ...DISPLAY, ...loadedLater, 'mesa-vulkan-drivers'),
      {
        name: 'Install Godot',
        env: { VERSION: `${number}-${status}` },
        run: [
          `curl --fail --location --retry 3 --output "$RUNNER_TEMP/godot.zip" "https://github.com/godotengine/godot-builds/releases/download/\${VERSION}/${file}"`,
          'unzip -q "$RUNNER_TEMP/godot.zip" -d "$RUNNER_TEMP/godot"\n',
        ].join('\n'),
      },
      ...(isDotNet
        ? [
            { uses: 'actions/setup-dotnet@v6', with: { 'dotnet-version': '8.0.x' } },
            { 'working-directory': pathText(repository, project), run: 'dotnet build' },
          ]
        : []),
    ],
  };
}

const PACKAGE_INSTALLS: Record<string, string> = {
  'package-lock.json': 'npm ci',
  'pnpm-lock.yaml': 'corepack pnpm install',
  'yarn.lock': 'corepack yarn install',
  'package.json': 'npm install',
};

function web({ project, repository }: Local): Setup {
  // In a workspace the lock file lies above the game's own package.json.
  const [locks, manifest] = [Object.keys(PACKAGE_INSTALLS).slice(0, -1), ['package.json']];
  const found = project && (nearest(locks, project, repository) ?? nearest(manifest, project, repository));
  const packages = found && {
    name: "Install the game's packages",
    'working-directory': pathText(repository, found.folder),
    run: PACKAGE_INSTALLS[found.name],
  };
  return {
    program: 'google-chrome',
    steps: [
      { name: 'Chrome comes with the runner', run: 'google-chrome --version' },
      ...(packages ? [packages] : []),
    ],
  };
}

async function pygame({ project = '', target, repository }: Local, signal: AbortSignal): Promise<Setup> {
  const question =
    'import sys, importlib.metadata as m; print(sys.version_info[1], any(m.distributions(name="pygame-ce")))';
  const { stdout } = await execa(target, ['-c', question], {
    cancelSignal: signal,
    timeout: PYTHON_ANSWER_MS,
    stdin: 'ignore',
    windowsHide: true,
  });
  const [, minor = '', hasCe] = /^(\d+) (True)?/m.exec(stdout) ?? [];
  const requirements = nearest(['requirements.txt'], dirname(project), repository);

  return {
    program: 'python',
    steps: [
      aptInstall('a display', ...DISPLAY),
      // Python 3.9 had ended before this runner came.
      { uses: 'actions/setup-python@v7', with: { 'python-version': `3.${Math.max(10, Number(minor))}` } },
      {
        name: 'Install pygame',
        ...(requirements && { 'working-directory': pathText(repository, requirements.folder) }),
        run: `python -m pip install ${hasCe ? 'pygame-ce' : 'pygame'}${requirements ? ' --requirement requirements.txt' : ''}`,
      },
    ],
  };
}

export const ENGINE_SETUPS: Record<
  EngineName,
  (local: Local, signal: AbortSignal) => Setup | Promise<Setup>
> = {
  godot,
  love: () => ({ program: 'love', steps: [aptInstall('LÖVE', 'love', ...DISPLAY)] }),
  luanti: () => ({
    program: '/usr/games/luantiserver',
    steps: [aptInstall('Luanti', 'luanti-server', 'luanti-game-minetest')],
  }),
  pygame,
  web,
};
