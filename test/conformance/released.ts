import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Json, ROOT } from '../support/world.ts';
import type { Facts } from './facts/facts.ts';

interface Released {
  tools: Record<string, { takes: string[]; gives: string[] }>;
  gestures: Record<string, { results: Json[]; seen: string[] }>;
}

/** What GABS 2.1 offered, and what the conformance game saw when that release played `gestures.ts` on it. */
export const released = (type: string): Released =>
  JSON.parse(readFileSync(join(ROOT, `test/compat/played/${type}.json`), 'utf8'));

/** A later engine offers the common tools of the one whose pace it has, on the same frames. */
export function expectedOf({ type, pacedAs }: Facts): Released {
  const { tools, gestures } = released(pacedAs ?? type);
  const { 'perf/read': _own, ...common } = tools;
  return { tools: pacedAs ? common : tools, gestures };
}

const DRAG_REST = 5;

/** Moves the notes from the first that matches on to later frames. */
function delayed(seen: string[], from: RegExp, frames: number, skip = 0) {
  const first = seen.flatMap((note, index) => (from.test(note) ? index : []))[skip];
  return seen.map((note, index) =>
    index < first ? note : note.replace(/^\d+/, (frame) => `${+frame + frames}`),
  );
}

/** A released gesture, with the corrections that CHANGELOG.md lists. */
export function corrected(name: string, { results, seen }: Released['gestures'][string]) {
  const lastFrameLater = (frames: number) =>
    results.with(-1, { ...results.at(-1), frame: results.at(-1).frame + frames });
  if (name.includes('Shift is held'))
    return { results, seen: seen.map((note) => note.replace('text a', 'text A')) };

  // A second press of the same thing comes a frame after the first one's release.
  const polled = { 'a key twice': 'Space', 'two clicks': 'left', 'a click, and a drag at once': 'left' }[
    name
  ];
  if (polled && seen.filter((note) => note.includes('poll down')).length === 1) {
    const released = seen.findIndex((note) => / (key|button) up /.test(note));
    const frame = Number.parseInt(seen[released], 10);
    const rest = delayed(seen.slice(released + 1), /./, 1);
    seen = [...seen.slice(0, released + 1), `${frame + 1} poll up ${polled}`, ...rest.slice(0, 2)];
    seen.push(`${frame + 2} poll down ${polled}`, ...rest.slice(2));
    results = lastFrameLater(1);
  }
  if (!name.includes('drag')) return { results, seen };
  return {
    results: lastFrameLater(DRAG_REST),
    seen: delayed(seen, /button up/, DRAG_REST, name.includes('click') ? 1 : 0),
  };
}
