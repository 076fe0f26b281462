// Compares two plays of the same steps, by the prints that the engine took in each.

import type { JournalLine, Print } from './journal.ts';

const MOST_DIFFERENCES = 5;

/** A print, with the name of its moment if both plays can have it: a step's end, or a frame's. */
export interface Mark {
  at?: string;
  frame: number;
  print: Print;
}

export interface Divergence {
  /** The first at which the game was seen to differ. */
  frame: number;
  /** A text has no values here, since only its hash is kept. */
  in: { what: string; was?: unknown; now?: unknown }[];
  more?: number;
}

/** `ends` has, for each line that ends a step, that step's index. */
export function marksOf(lines: JournalLine[], ends: Map<number, number>): Mark[] {
  return lines.flatMap(({ frame, end, print }, line) => {
    const at = end ? ends.has(line) && `step ${ends.get(line)}` : `frame ${frame}`;
    return print ? { at: at || undefined, frame, print } : [];
  });
}

/** The values of one play, as far as it has been read. */
class Play {
  readonly values = new Map<string, Map<string, unknown>>();
  #read = 0;

  constructor(private readonly marks: Mark[]) {}

  /** Notes in `touched` the owners that have changed. */
  readTo(index: number, touched: Set<string>): void {
    for (; this.#read <= index; this.#read++) {
      for (const [owner, fields] of Object.entries(this.marks[this.#read]?.print ?? {})) {
        const known = (fields && this.values.get(owner)) || new Map<string, unknown>();
        for (const [field, value] of Object.entries(fields ?? {})) known.set(field, value);
        this.values.set(owner, known);
        touched.add(owner);
      }
    }
  }
}

const isHash = (value: unknown): boolean => typeof value === 'string' && /^#\d+$/.test(value);

function differences(owner: string, first: Play, second: Play): Divergence['in'] {
  const [before, after] = [first.values.get(owner) ?? new Map(), second.values.get(owner) ?? new Map()];
  if (owner && (before.size === 0) !== (after.size === 0))
    return [
      { what: owner, was: before.size > 0 ? 'there' : 'absent', now: after.size > 0 ? 'there' : 'absent' },
    ];

  return [...new Set([...before.keys(), ...after.keys()])].flatMap((field) => {
    const [was = null, now = null] = [before.get(field), after.get(field)];
    const what = owner ? `${owner}.${field}` : field;
    return was === now ? [] : isHash(was) || isHash(now) ? { what } : { what, was, now };
  });
}

export function firstDivergence(original: Mark[], replayed: Mark[]): Divergence | undefined {
  const [first, second] = [new Play(original), new Play(replayed)];
  const indexOf = new Map(replayed.map(({ at }, index) => [at, index]));
  const touched = new Set<string>();
  let reached = -1;

  for (const [index, { at, frame }] of original.entries()) {
    const other = at ? (indexOf.get(at) ?? -1) : -1;
    if (other <= reached) continue;
    reached = other;
    first.readTo(index, touched);
    second.readTo(other, touched);

    const now = replayed[other]?.frame;
    const found = [...touched].flatMap((owner) => differences(owner, first, second));
    if (now !== frame) found.unshift({ what: 'the frame', was: frame, now });
    touched.clear();
    if (found.length === 0) continue;
    // Values say more than that a text differs.
    found.sort((a, b) => Number('was' in b) - Number('was' in a));
    return {
      frame,
      in: found.slice(0, MOST_DIFFERENCES),
      more: Math.max(0, found.length - MOST_DIFFERENCES) || undefined,
    };
  }
  return undefined;
}

export function divergenceText({ frame, in: found, more }: Divergence): string {
  const parts = found.map(({ what, was, now }) =>
    was === undefined ? what : `${what} (was ${was}, now ${now})`,
  );
  return `From frame ${frame} it differed from the first time, in ${[...parts, ...(more ? [`${more} more`] : [])].join(', ')}.`;
}
