import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { GabsError, messageOf } from '../base/errors.ts';

/** The files of a packed project whose names match. */
export function archivedSources(archive: string, names: RegExp): Map<string, Buffer> {
  try {
    const entries = unzipSync(readFileSync(archive), { filter: ({ name }) => names.test(name) });
    return new Map(Object.entries(entries).map(([name, bytes]) => [join(archive, name), Buffer.from(bytes)]));
  } catch (error) {
    throw new GabsError(
      'launch_spec_unresolvable',
      `${archive} cannot be read as a zip file: ${messageOf(error)}. Set bridge.project to the game's folder.`,
    );
  }
}
