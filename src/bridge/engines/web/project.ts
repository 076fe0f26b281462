import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { GabsError } from '../../../base/errors.ts';
import type { Game } from '../../../config/schema.ts';
import type { Project } from '../engine.ts';

/** Where repositories keep a page that needs no building. */
const PAGE_FOLDERS = ['', 'public', 'www', 'src', 'docs', 'dist'];

interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: object;
  devDependencies?: object;
}

function manifestIn(folder: string): Manifest {
  try {
    return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8').trim()) ?? {};
  } catch {
    return {};
  }
}

const packagesOf = ({ dependencies, devDependencies }: Manifest): string[] =>
  Object.keys({ ...dependencies, ...devDependencies });

/** Vite itself, with the config that the project's script gives it. Such a script may do more than serve. */
function viteCommand(manifest: Manifest): string {
  const script = Object.values({ dev: manifest.scripts?.dev, start: manifest.scripts?.start }).find((one) =>
    one?.includes('vite'),
  );
  const config = /\bvite\b[^&|;]*\s(?:--config|-c)[= ]([\w./-]+)/.exec(script ?? '')?.[1];
  return `vite${config ? ` --config ${config}` : ''} --host 127.0.0.1 --port \${port} --strictPort`;
}

/** Takes a Vite project, a folder with index.html, or that file. */
export function recogniseWeb(given: string, target?: string): Project | undefined {
  // The folder of a program may hold a page too.
  if (target && !/chrom|edge|brave|vivaldi|opera/i.test(target)) return undefined;
  const named = resolve(given);
  const path = ['index.html', 'package.json'].includes(basename(named).toLowerCase())
    ? dirname(named)
    : named;
  const manifest = manifestIn(path);
  const name = basename(path);
  if (packagesOf(manifest).includes('vite'))
    return { project: path, name, keys: { serve: viteCommand(manifest) } };

  const folders = existsSync(join(path, 'package.json')) ? PAGE_FOLDERS : PAGE_FOLDERS.slice(0, 3);
  const project = folders
    .map((folder) => join(path, folder))
    .find((folder) => existsSync(join(folder, 'index.html')));
  return project === undefined ? undefined : { project, name };
}

const isInstalled = (name: string, folder: string): boolean =>
  existsSync(join(folder, 'node_modules', name)) ||
  (dirname(folder) !== folder && isInstalled(name, dirname(folder)));

export function assertServable({ id, bridge }: Game): void {
  const { project = '', serve, url } = bridge ?? {};
  const refuse = (message: string): GabsError => new GabsError('launch_spec_unresolvable', message);
  if (url) return;
  const page = join(project, 'index.html');
  if (!existsSync(serve ? project : page))
    throw refuse(
      `There is no ${serve ? project : page}. Set bridge.project of "${id}" to the game's folder, and bridge.serve if it needs a dev server.`,
    );

  const needsPackages = serve || readFileSync(page, 'utf8').includes('node_modules/');
  const missing = needsPackages
    ? packagesOf(manifestIn(project)).filter((name) => !isInstalled(name, project))
    : [];
  if (missing.length > 0)
    throw refuse(
      `The project's packages are not installed: ${missing.slice(0, 5).join(', ')}. Run npm install in ${project}.`,
    );
}
