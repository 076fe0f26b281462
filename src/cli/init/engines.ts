import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { GabsError } from '../../base/errors.ts';
import type { Engine } from '../../bridge/engines/engine.ts';
import { cleanPath } from '../../config/paths.ts';
import { findProgram, type Search } from '../../launch/plan/programs.ts';

/** Those of every system, since a folder that is not there costs nothing. */
function usualFolders(): string[] {
  const { ProgramFiles, 'ProgramFiles(x86)': programFiles32, LOCALAPPDATA } = process.env;
  const under = (root: string | undefined, ...paths: string[]): string[] =>
    root ? paths.map((path) => join(root, path)) : [];
  const steam = 'Steam/steamapps/common';

  return [
    ...under(homedir(), '.local/bin', 'bin', 'Applications', 'scoop/apps'),
    ...['/usr/games', '/usr/local/games', '/snap/bin', '/opt', '/opt/homebrew/bin', '/Applications'],
    ...under(ProgramFiles, '.'),
    ...under(programFiles32, '.', steam),
    ...under(LOCALAPPDATA, 'Programs', 'Microsoft/WinGet/Packages'),
    ...under(
      homedir(),
      `.local/share/${steam}`,
      `Library/Application Support/${steam}`,
      'Desktop',
      'Downloads',
    ),
  ];
}

function entriesOf(folder: string): string[] {
  try {
    // The highest version first.
    return readdirSync(folder).sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  } catch {
    return [];
  }
}

/** The engine's programs in a folder, or in folders named after it. */
function programsIn(folder: string, engine: Engine, search: Search, depth = 0): string[] {
  return entriesOf(folder).flatMap((name) => {
    const isNamed = engine.program.fileName.test(name);
    if (!isNamed && !(depth > 0 && ['bin', 'current'].includes(name))) return [];
    const path = join(folder, name);
    const program = isNamed && !/\.(zip|pck|dll|so|tpz|txt)$/i.test(name) && findProgram(path, search);
    return program ? [program] : depth < 2 ? programsIn(path, engine, search, depth + 1) : [];
  });
}

function namedProgram(engine: Engine, typed: string, namedBy: string, search: Search): string {
  const path = cleanPath(typed);
  const program =
    findProgram(path, search) ?? findProgram(`./${path}`, search) ?? programsIn(path, engine, search, 1)[0];
  if (program) return program;
  throw new GabsError(
    'launch_spec_unresolvable',
    `${namedBy} names ${path}, which is not a program. Name ${engine.title}'s executable.`,
  );
}

/** The first copy of the engine that can run the project. One that the user named is never passed over. */
export async function findEngine(
  engine: Engine,
  { project, target }: { project: string; target?: string },
  search: Search,
  signal: AbortSignal,
): Promise<string> {
  const { title } = engine;
  const { variable = '', commands, source, near, usualPaths } = engine.program;
  const typed = target || process.env[variable];
  const programs = typed
    ? [namedProgram(engine, typed, target ? '--target' : variable, search)]
    : [
        ...[...(near?.(project) ?? []), ...commands, ...(usualPaths?.() ?? [])].flatMap(
          (command) => findProgram(command, search) ?? [],
        ),
        ...usualFolders().flatMap((folder) => programsIn(folder, engine, search)),
      ];

  let firstFault: unknown;
  for (const program of new Set(programs)) {
    try {
      await engine.program.check?.(program, project, signal);
      return program;
    } catch (error) {
      signal.throwIfAborted();
      firstFault ??= error;
    }
  }
  const message = `${basename(project)} is a ${title} project, but ${engine.program.name ?? title} was not found. Install it from ${source}, or name it with --target${variable && ` or ${variable}`}.`;
  throw firstFault ?? new GabsError('launch_spec_unresolvable', message);
}
