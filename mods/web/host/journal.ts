// Writes down all that changes a seeded game, and keeps pictures for a film. src/replay/ reads both.

import { openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { JournalLine } from '../../../src/replay/journal.ts';
import { settings } from './settings.ts';

const MOST_BYTES = 64 << 20;
const MOST_SECRET_CHARACTERS = 10_000;
const SHORTEST_SECRET = 4;
const FILM_EVERY = 3;
const MOST_STILLS = 1200;

const { journal: folder, film } = settings;
const lines = folder && openSync(join(folder, 'journal.jsonl'), 'a');
const frameFile = folder && openSync(join(folder, 'frame'), 'r+');
let bytes = 0;
let secrets = '';

export function addSecret(text: string): void {
  secrets = (secrets + text).slice(-MOST_SECRET_CHARACTERS);
}

/** A game may use what was typed as a key in an object. */
function leaveOutSecrets(names: Record<string, unknown>): void {
  const isSecret = (part: string): boolean => part.length >= SHORTEST_SECRET && secrets.includes(part);
  for (const name of Object.keys(names)) if (name.split('.').some(isSecret)) delete names[name];
}

export function write(line: JournalLine): void {
  if (!lines || bytes === Infinity) return;
  if (secrets && line.print)
    for (const names of [line.print, ...Object.values(line.print)]) leaveOutSecrets(names ?? {});
  const isFull = bytes > MOST_BYTES;
  bytes += writeSync(lines, `${JSON.stringify(isFull ? { frame: line.frame, full: true } : line)}\n`);
  if (isFull) bytes = Infinity;
}

export function noteFrame(frame: number): void {
  if (frameFile) writeSync(frameFile, String(frame), 0);
}

/** The next frame after this one that is to be kept. */
export const nextStill = (frame: number): number =>
  film ? Math.ceil(Math.max(frame + 1, settings.filmFrom) / FILM_EVERY) * FILM_EVERY : Infinity;

export function keepStill(frame: number, png: Buffer): void {
  const path = join(film ?? '', String(frame % (FILM_EVERY * MOST_STILLS)));
  writeFileSync(path, Buffer.concat([Buffer.from(String(frame).padStart(12)), png]));
}
