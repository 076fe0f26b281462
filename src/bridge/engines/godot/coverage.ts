import { isUtf8 } from 'node:buffer';
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { toJson } from '../../../base/json.ts';
import { bytesOf, type Probed, probeEach, type Unmeasured, Unreadable, withInserted } from '../probes.ts';
import { readProjectFiles } from './files.ts';
import { forGodot, textOf } from './settings.ts';
import { statementsOf } from './statements.ts';

/**
 * A probe sets a bit of a BitMap, since a native call costs a fraction of a script's and raises no warning.
 * Each has a row of one byte, so that threads do not write over each other.
 */
export function probeGodot(project: string, folder: string): Probed {
  const { paths, scripts } = readProjectFiles(project);
  // Godot too takes addons for other people's code.
  const own = [...paths].filter((path) => !path.startsWith('addons/')).sort();
  const ending = (end: string): string[] =>
    own.filter((path) => path.endsWith(end)).map((path) => join(project, path));

  const bitmap = `preload(${toJson(forGodot(join(folder, 'hits.tres')))})`;
  // A constant compiles faster, but a game that lists a script's constants would meet it.
  const mayAddConstant = ![...scripts.values()].some((text) => text.includes('get_script_constant_map'));
  const sources: Record<string, string> = {};

  const { count, ...probed } = probeEach(ending('.gd'), (file, first) => {
    const bytes = bytesOf(file);
    if (!isUtf8(bytes)) throw new Unreadable('It is not UTF-8.');
    const text = new TextDecoder().decode(bytes);
    const probes = statementsOf(text);
    // No class may have a constant of the same name as its parent's.
    const hits = mayAddConstant ? `_GABS_HITS_${first}` : bitmap;
    const pieces = probes.map(({ at }, index) => ({
      at,
      code: `${hits}.set_bit(0, ${first + index}, true); `,
    }));
    const constant = mayAddConstant ? `\nconst ${hits}: BitMap = ${bitmap}\n` : '';
    if (probes.length > 0)
      sources[`res://${forGodot(relative(project, file))}`] = withInserted(text, pieces) + constant;
    return { text, probes };
  });

  writeFileSync(join(folder, 'scripts.json'), toJson(sources));
  writeFileSync(
    join(folder, 'hits.tres'),
    `[gd_resource type="BitMap" format=3]\n[resource]\nmetadata/probes = ${count}\n`,
  );

  const others: Unmeasured[] = [
    ...ending('.cs').map((file) => ({ file, reason: 'It is C#.' })),
    ...[...ending('.tscn'), ...ending('.tres')]
      .filter((file) => textOf(file).includes('[sub_resource type="GDScript"'))
      .map((file) => ({ file, reason: 'Its script is built in.' })),
  ];
  return { scripts: probed.scripts, unmeasured: [...probed.unmeasured, ...others] };
}
