import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../../base/errors.ts';
import { packageFile } from '../../base/package-files.ts';
import { writeWhole } from '../../config/write.ts';

// Codex may show its model the name alone, so that has to say what the skill is for.
const SKILL_FILE = join('gabs-playtest', 'SKILL.md');

/** The last line of an installed copy, by which a later version tells that nobody has edited it. */
const STAMP = /\n<!-- gabs setup updates this file unless you edit it\. sha256:([\da-f]{16}) -->$/;

export interface SkillResult {
  /** `manual`: the client reads no folder of skills, and `path` is the package's own copy. */
  state: 'printed' | 'installed' | 'updated' | 'current' | 'edited' | 'failed' | 'manual';
  path: string;
  message: string;
}

/** An editor or git may change these without the user's meaning to. */
const plain = (text: string): string => text.replaceAll('\r\n', '\n').trim();

const digestOf = (text: string): string =>
  createHash('sha256').update(plain(text)).digest('hex').slice(0, 16);

function stateOf(existing: string, skill: string): 'current' | 'outdated' | 'edited' {
  const body = plain(plain(existing).replace(STAMP, ''));
  if (body === skill) return 'current';
  return STAMP.exec(plain(existing))?.[1] === digestOf(body) ? 'outdated' : 'edited';
}

/** Copies the skill into a client's folder of skills. With `print`, only says where that is. */
export function installSkill(folder: string | undefined, print: boolean): SkillResult {
  const source = packageFile(join('skills', SKILL_FILE));
  if (!folder) {
    const message = `This client reads no folder of skills. To teach it, zip ${dirname(source)} and upload that in its settings.`;
    return { state: 'manual', path: source, message };
  }

  const path = join(folder, SKILL_FILE);
  const result = (state: SkillResult['state'], message: string): SkillResult => ({ state, path, message });
  if (print) return result('printed', `For the skill, copy ${source} to ${path}.`);

  try {
    const skill = plain(readFileSync(source, 'utf8'));
    const found = existsSync(path) ? stateOf(readFileSync(path, 'utf8'), skill) : undefined;
    if (found === 'current') return result('current', `The skill in ${path} is up to date.`);
    if (found === 'edited')
      return result(
        'edited',
        `${path} has your own text, so it was kept. To get this version's skill, delete it and run setup again.`,
      );

    mkdirSync(dirname(path), { recursive: true });
    const stamp = `<!-- gabs setup updates this file unless you edit it. sha256:${digestOf(skill)} -->`;
    writeWhole(path, `${skill}\n\n${stamp}\n`, { durable: true, keepMode: true, mode: 0o644 });
    return found
      ? result('updated', `Updated the skill in ${path}.`)
      : result('installed', `Installed the skill that teaches it to play and test, in ${path}.`);
  } catch (error) {
    return result(
      'failed',
      `The skill was not installed (${messageOf(error)}). GABS works without it. To add it, copy ${source} to ${path}.`,
    );
  }
}
