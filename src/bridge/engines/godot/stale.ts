import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ProjectFiles } from './files.ts';
import { parseSettings, readSettings, textOf } from './settings.ts';

/** What Godot's own importers take. Any other file counts once it has an .import beside it. */
const ASSET =
  /\.(png|jpe?g|webp|svg|bmp|tga|exr|hdr|wav|ogg|mp3|ttf|ttc|otf|otc|woff2?|pfb|pfm|fnt|gltf|glb|fbx|blend|dae|obj|escn|csv|glsl)$/i;

const md5 = (content: string | Buffer): string => createHash('md5').update(content).digest('hex');
const changedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * What an import would bring up to date; nothing if none is needed. It reads the records that Godot
 * keeps itself, so an import by the editor counts too. An entry changes whenever its cause does.
 */
export function findStale(project: string, files: ProjectFiles): string[] {
  const isHidden =
    readSettings(project).get('application/config/use_hidden_project_data_directory') !== 'false';
  const cache = join(project, isHidden ? '.godot' : 'godot');
  const classes = join(cache, 'global_script_class_cache.cfg');
  if (!existsSync(classes)) return [`a fresh clone ${changedAt(project)}`];

  const paths = [...files.paths];
  const extensions = textOf(join(cache, 'extension_list.cfg'));
  return [
    ...staleClasses(textOf(classes), files),
    ...unknownIds(project, cache, files),
    ...paths.filter((path) => path.endsWith('.gdextension') && !extensions.includes(path)),
    ...paths
      .filter((path) => ASSET.test(path) || files.paths.has(`${path}.import`))
      .filter((path) => !isImported(project, cache, path))
      .map(
        (path) => `${path} ${changedAt(join(project, path))} ${md5(textOf(join(project, `${path}.import`)))}`,
      ),
  ];
}

function staleClasses(cache: string, { scripts }: ProjectFiles): string[] {
  const field = (entry: string, name: string): string =>
    new RegExp(`"${name}": &?"(.*)"`).exec(entry)?.[1] ?? '';
  const known = cache
    .split('}, {')
    .filter((entry) => field(entry, 'language') === 'GDScript')
    .map((entry) => `class ${field(entry, 'class')} in ${field(entry, 'path')}`);

  const declared = [...scripts].flatMap(([path, text]) => {
    const name = /^(?:[@e][^#\n]*[ \t])?class_name[ \t]+([\p{L}\p{N}_]+)/mu.exec(text)?.[1];
    return name ? `class ${name} in res://${path}` : [];
  });
  return [
    ...declared.filter((each) => !known.includes(each)),
    ...known.filter((each) => !declared.includes(each)),
  ];
}

function isImported(project: string, cache: string, path: string): boolean {
  const source = join(project, path);
  const sidecar = parseSettings(textOf(`${source}.import`));
  if (['keep', 'skip'].includes(sidecar.get('remap/importer') ?? '')) return true;

  const record = join(cache, 'imported', `${basename(path)}-${md5(`res://${path}`)}.md5`);
  const importedAt = changedAt(record);
  // Godot writes the sidecar just before the record, so a later change is to the import's settings.
  if (sidecar.size === 0 || changedAt(`${source}.import`) > importedAt) return false;

  const products = [...(sidecar.get('deps/dest_files') ?? '').matchAll(/"res:\/\/([^"]+)"/g)];
  if (!products.every(([, product]) => existsSync(join(project, `${product}`)))) return false;

  // A file that was moved or unpacked over the old one keeps its own time of change, but not this.
  if (statSync(source).ctimeMs <= importedAt) return true;
  return textOf(record).includes(`source_md5="${md5(readFileSync(source))}"`);
}

/** A `uid://` in the settings or a script has no path to fall back on, as one in a scene has. */
function unknownIds(project: string, cache: string, { paths, scripts }: ProjectFiles): string[] {
  const texts = [textOf(join(project, 'project.godot')), ...scripts.values()];
  const used = new Set(texts.flatMap((text) => text.match(/uid:\/\/[a-y0-8]+/g) ?? []));
  const known = used.size > 0 ? readIds(join(cache, 'uid_cache.bin')) : new Map<bigint, string>();
  return [...used].filter((id) => !paths.has(known.get(idNumber(id)) ?? ''));
}

const ID_DIGITS = 'abcdefghijklmnopqrstuvwxy012345678';

const idNumber = (id: string): bigint =>
  [...id.slice('uid://'.length)].reduce((sum, digit) => sum * 34n + BigInt(ID_DIGITS.indexOf(digit)), 0n) &
  (2n ** 63n - 1n);

/** After a count, each entry is an id, a length and a path. */
function readIds(file: string): Map<bigint, string> {
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  const ids = new Map<bigint, string>();
  for (let at = 4; at + 12 <= bytes.length; ) {
    const end = at + 12 + bytes.readUInt32LE(at + 8);
    ids.set(bytes.readBigUInt64LE(at), bytes.toString('utf8', at + 12 + 'res://'.length, end));
    at = end;
  }
  return ids;
}
