import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { unzipSync } from 'fflate';
import { GabsError, messageOf } from '../../../base/errors.ts';
import { projectSources } from '../../../config/project-sources.ts';
import { probeLua } from '../lua/coverage.ts';
import { bytesOf, type Probed, probeEach } from '../probes.ts';
import { isFile } from './project.ts';

/** macOS adds hidden twins to an archive. */
const SCRIPT = /(^|[\\/])[^.\\/][^\\/]*\.lua$/i;

function scriptsIn(archive: string): Map<string, Buffer> {
  try {
    const entries = unzipSync(readFileSync(archive), { filter: ({ name }) => SCRIPT.test(name) });
    return new Map(Object.entries(entries).map(([name, bytes]) => [join(archive, name), Buffer.from(bytes)]));
  } catch (error) {
    throw new GabsError(
      'launch_spec_unresolvable',
      `${archive} cannot be read as a zip file: ${messageOf(error)}. Set bridge.project to the game's folder.`,
    );
  }
}

const quoted = (bytes: Buffer): string =>
  `"${bytes.toString('latin1').replace(/[\\"\r\n\0]/g, (sign) => `\\${String(sign.charCodeAt(0)).padStart(3, '0')}`)}"`;

/** Writes each script's path, its source, and its source with probes, as one Lua table. */
export function probeLove(project: string, folder: string): Probed {
  const packed = isFile(project) ? scriptsIn(project) : undefined;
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
