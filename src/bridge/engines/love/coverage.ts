import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { archivedSources } from '../../../config/archived-sources.ts';
import { projectSources } from '../../../config/project-sources.ts';
import { probeLua } from '../lua/coverage.ts';
import { bytesOf, type Probed, probeEach } from '../probes.ts';
import { isFile } from './project.ts';

/** macOS adds hidden twins to an archive. */
const SCRIPT = /(^|[\\/])[^.\\/][^\\/]*\.lua$/i;

const quoted = (bytes: Buffer): string =>
  `"${bytes.toString('latin1').replace(/[\\"\r\n\0]/g, (sign) => `\\${String(sign.charCodeAt(0)).padStart(3, '0')}`)}"`;

/** Writes each script's path, its source, and its source with probes, as one Lua table. */
export function probeLove(project: string, folder: string): Probed {
  const packed = isFile(project) ? archivedSources(project, SCRIPT) : undefined;
  const files = packed ? [...packed.keys()] : projectSources(project, SCRIPT);
  const rows: string[] = [];

  const { count, ...listed } = probeEach(files.sort(), (file, first) => {
    const bytes = packed?.get(file) ?? bytesOf(file);
    const { probed, ...script } = probeLua(bytes, first);
    const path = relative(project, file).replaceAll('\\', '/');
    rows.push(`{path=${quoted(Buffer.from(path))},source=${quoted(bytes)},probed=${quoted(probed)}}`);
    return script;
  });
  writeFileSync(join(folder, 'scripts.lua'), `return {count=${count},${rows.join(',\n')}}`, 'latin1');
  return listed;
}
