import { readFile } from 'node:fs/promises';
import { projectSources } from '../../../config/project-sources.ts';
import { parseKey } from './keys.ts';

const MAX_FILES = 1000;
/** A longer line is a bundled library's. */
const LONGEST_LINE = 500;
const SCRIPT = /(?<!\.min)\.(lua|gd|py|m?[jt]sx?|html)$/i;
/** Godot's, pygame's and Phaser's constants, and the quoted words of a line that speaks of keys. */
const KEY_CONSTANT = /\b(?:KEY_|K_|KeyCodes\.|keydown-)([A-Za-z0-9]+)\b/g;
const QUOTED_WORD = /["'](\w{1,10})["']/g;
const POINTER =
  /(?<!modules\.)mouse(?!\.set_?visible)|pointer|touch(pressed|start)|ScreenTouch|click|drag|gui_input|input_event/i;

function canonical(word: string): string[] {
  try {
    return [parseKey(word.toLowerCase()).name];
  } catch {
    return [];
  }
}

/** LÖVE also opens what is no plain zip file, and then there are no keys to be had. */
const scriptsInArchive = (archive: string): Promise<Map<string, Buffer> | undefined> =>
  import('../../../config/archived-sources.ts')
    .then(({ archivedSources }) => archivedSources(archive, SCRIPT))
    .catch(() => undefined);

async function* scriptsOf(project: string | undefined): AsyncGenerator<{ file: string; lines: string[] }> {
  const isOwn = (file: string): boolean => !/[\\/]addons[\\/]/.test(file);
  const packed = project && /\.love$/i.test(project) ? await scriptsInArchive(project) : undefined;
  const files = packed ? [...packed.keys()] : project ? projectSources(project, SCRIPT) : [];
  for (const file of files.filter(isOwn).slice(0, MAX_FILES).sort()) {
    const source = packed?.get(file)?.toString() ?? (await readFile(file, 'utf8').catch(() => ''));
    yield { file, lines: source.split('\n').filter((line) => line.length < LONGEST_LINE) };
  }
}

/** The keys that a project's scripts mention. A game hears of every key, so only its source says which ones matter. */
export async function projectKeys(project: string | undefined): Promise<string[]> {
  const words = new Set<string>();
  for await (const { file, lines: all } of scriptsOf(project)) {
    const lines = all.filter((line) => /key|isDown|scancode|\bk ?==|\bK_|\.code\b|["']Arrow/i.test(line));
    const patterns = /\.(gd|py)$/.test(file)
      ? [KEY_CONSTANT]
      : file.endsWith('.lua')
        ? [QUOTED_WORD]
        : [KEY_CONSTANT, QUOTED_WORD];
    for (const pattern of patterns)
      for (const [, word = ''] of lines.join('\n').matchAll(pattern)) words.add(word);
  }
  return [...new Set([...words].flatMap(canonical))];
}

export interface Devices {
  keyboard: boolean;
  pointer: boolean;
  pad: boolean;
  mouseLook: boolean;
  /** What it has drawn. */
  pixels: boolean;
}

/** What a project's scripts read. One with none that can be read presumably has keys and a pointer. */
export async function projectDevices(project: string | undefined): Promise<Devices> {
  const devices = { keyboard: false, pointer: false, pad: false, mouseLook: false, pixels: false };
  let hasScripts = false;
  for await (const { lines } of scriptsOf(project)) {
    hasScripts = true;
    const text = lines.join('\n');
    devices.keyboard ||= /key|scancode|Input\.|is_action|textinput/i.test(text);
    devices.pointer ||= POINTER.test(text);
    devices.pad ||= /joy_?(stick|pad|axis)|gamepad/i.test(text);
    devices.mouseLook ||= /MODE_CAPTURED|setRelativeMode|mouse\.get_rel|PointerLock/.test(text);
    devices.pixels ||= /[^e]\.newImageData|:newImageData|captureScreenshot/.test(text);
  }
  return hasScripts ? devices : { ...devices, keyboard: true, pointer: true };
}
