import { basename, delimiter, dirname, resolve } from 'node:path';
import { GabsError } from '../../base/errors.ts';
import { ENGINES, type EngineName } from '../../bridge/engines/engines.ts';
import { cleanPath } from '../../config/paths.ts';
import { executablesIn, findProgram, type Search, statOrNothing } from '../../launch/plan/programs.ts';
import { findEngine } from './engines.ts';

/** What `gabs init` was pointed at. Every path is absolute. */
export interface Found {
  name: string;
  target: string;
  args: string[];
  engine?: { type: EngineName; title: string };
  project?: string;
  /** Further keys of `bridge`. */
  keys?: { serve?: string; url?: string };
  workingDir?: string;
}

/** Debian keeps games here, and leaves it off the PATH of root and of CI. */
const GAMES_FOLDERS = ['/usr/games', '/usr/local/games'];

const nameOf = (file: string): string =>
  basename(file).replace(/\.(exe|com|bat|cmd|sh|app|appimage|jar|x86(_64|_32)?)$/i, '');

export async function recognise(
  { path: typed, args, target }: { path: string; args: string[]; target?: string },
  search: Search,
  signal: AbortSignal,
): Promise<Found> {
  if (/^https?:\/\//i.test(typed.trim()) && URL.canParse(typed)) {
    const [engine, url] = [await ENGINES.web(), new URL(typed)];
    const name =
      url.pathname
        .replace(/(\/index)?\.html?$/, '')
        .split('/')
        .findLast(Boolean) ?? url.hostname;
    return {
      name,
      args,
      engine: { type: 'web', title: engine.title },
      keys: { url: url.href },
      target: await findEngine(engine, { project: url.href, target }, search, signal),
    };
  }

  const given = cleanPath(typed);
  const path = resolve(given);
  const stats = statOrNothing(path);

  for (const type of stats ? (Object.keys(ENGINES) as EngineName[]) : []) {
    const engine = await ENGINES[type]();
    const { project, name = '', keys } = engine.recognise(path, target) ?? {};
    if (project)
      return {
        name,
        args,
        engine: { type, title: engine.title },
        project,
        keys,
        target: await findEngine(engine, { project, target }, search, signal),
      };
  }

  const wider = { ...search, path: [search.path, ...GAMES_FOLDERS].join(delimiter) };
  const programAt = (name: string): string | undefined =>
    findProgram(resolve(name), search) ?? findProgram(name, wider);

  if (target && stats) {
    // What runs a file that is no program, such as java or wine; or the program of a folder.
    const program = programAt(cleanPath(target)) ?? findProgram(resolve(path, cleanPath(target)), search);
    if (!program) throw notAProgram(cleanPath(target));
    return stats.isDirectory()
      ? { name: nameOf(program), target: program, args, workingDir: path }
      : {
          name: nameOf(path),
          target: program,
          args: [...(/\.jar$/i.test(path) ? ['-jar'] : []), path, ...args],
          workingDir: dirname(path),
        };
  }

  const program = programAt(given);
  if (!program) throw notAProgram(given);
  // Games look for their data beside themselves.
  return { name: nameOf(stats ? path : program), target: program, args, workingDir: dirname(program) };
}

function notAProgram(given: string): GabsError {
  const path = resolve(given);
  const stats = statOrNothing(path);
  const refuse = (message: string): GabsError => new GabsError('invalid_argument', message);

  if (!stats)
    return refuse(
      `${path} does not exist, and no program of that name is on PATH. Name the game's program or project.`,
    );
  if (!stats.isDirectory())
    return refuse(
      `${path} is not a program that this system runs. Make it executable, or name what runs it with --target.`,
    );

  const programs = executablesIn(path)
    .map((file) => basename(file))
    .filter((name) => /^[^.]+$|\.(exe|bat|sh|appimage|x86_64)$/i.test(name));
  const hint = programs.length > 0 ? ` It holds ${programs.slice(0, 5).join(', ')}.` : '';
  return refuse(
    `${path} has no project.godot, main.lua, mod.conf, index.html or script that imports pygame. Name a project's folder, or the game's program: gabs init <program>.${hint}`,
  );
}
