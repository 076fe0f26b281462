import { existsSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { remove } from '../../../base/remove.ts';
import { projectSources } from '../../../config/project-sources.ts';
import { probeLua } from '../lua/coverage.ts';
import { bytesOf, type Probed, probeEach } from '../probes.ts';
import { copyIn } from './world.ts';

/** The engine reads a mod's init.lua by itself, so the world gets a copy of the project with probes in it. */
export async function probeLuanti(project: string, folder: string): Promise<Probed> {
  const copy = copyIn(folder);
  const filter = (path: string): boolean =>
    path === project || (!/^(\.git|node_modules)$/.test(basename(path)) && existsSync(path));
  await cp(project, copy, { recursive: true, dereference: true, filter });

  // The copy has no links, which the search would not follow.
  const files = projectSources(copy, /\.lua$/).map((file) => join(project, relative(copy, file)));
  const { count, ...listed } = probeEach(files.sort(), (file, first) => {
    const { probed, ...script } = probeLua(bytesOf(file), first);
    const twin = join(copy, relative(project, file));
    // It may be read-only.
    remove(twin);
    writeFileSync(twin, probed);
    return script;
  });
  writeFileSync(join(folder, 'count'), String(count));
  return listed;
}
