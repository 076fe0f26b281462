// What an engine tells of a project's scripts, once it has put probes into them. A probe is a piece of code
// before a statement, which notes that it has run.

import { readFileSync } from 'node:fs';
import { messageOf } from '../../base/errors.ts';

export interface Probe {
  line: number;
  /** The function whose first statement it stands before. */
  enters?: { name: string; line: number };
}

export interface ProbedScript {
  /** Absolute. It may lead into an archive. */
  file: string;
  text: string;
  probes: Probe[];
}

export interface Unmeasured {
  file: string;
  reason: string;
}

/** Probes are numbered from 0, through all the scripts in their order. */
export interface Probed {
  scripts: ProbedScript[];
  unmeasured: Unmeasured[];
}

/** A probe, and the offset in the text at which it goes. */
export interface Site extends Probe {
  at: number;
}

/** Thrown for a script that must run as it is. */
export class Unreadable extends Error {}

export function bytesOf(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new Unreadable(`It cannot be read: ${messageOf(error)}.`);
  }
}

/** `pieces` are in the order of their offsets. */
export function withInserted(text: string, pieces: { at: number; code: string }[]): string {
  const parts = pieces.map(({ at, code }, index) => text.slice(pieces[index - 1]?.at ?? 0, at) + code);
  return parts.join('') + text.slice(pieces.at(-1)?.at ?? 0);
}

/** Calls `probe` for each file, with the number that its first probe gets. */
export function probeEach(
  files: string[],
  probe: (file: string, first: number) => Omit<ProbedScript, 'file'>,
): Probed & { count: number } {
  const probed: Probed = { scripts: [], unmeasured: [] };
  let count = 0;
  for (const file of files) {
    try {
      const script = { file, ...probe(file, count) };
      probed.scripts.push(script);
      count += script.probes.length;
    } catch (error) {
      if (!(error instanceof Unreadable || error instanceof RangeError)) throw error;
      const reason = error instanceof Unreadable ? error.message : 'It is nested too deeply.';
      probed.unmeasured.push({ file, reason });
    }
  }
  return { ...probed, count };
}
