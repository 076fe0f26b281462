// The places that one run leaves for the next. Each is stored as its moves, with what must hold after them, so that
// all else is learnt anew from the game as it is then.

import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import * as z from 'zod';
import { GabsError, messageOf } from '../../../base/errors.ts';
import { isObject, type JsonObject, parseExactJson, toExactJson } from '../../../base/json.ts';
import { slug } from '../../../config/new-file.ts';
import { decodeUserFile, readUserFile } from '../../../config/text-file.ts';
import { writeWhole } from '../../../config/write.ts';
import type { ReadyScenario } from '../../../steps/ready-scenario.ts';
import { mapValues, plainValue } from '../../move.ts';
import type { Knowledge } from '../knowledge.ts';
import { expectationOf, expectationSchema } from './expectation.ts';
import { movesOf, type Route } from './route.ts';

const FORMAT = 1;
const MOST_PLACES = 100;

const placeSchema = z.object({
  seed: z.int(),
  expects: expectationSchema,
  moves: z
    .array(z.object({ tool: z.string(), arguments: z.looseObject({}), endsCall: z.boolean().optional() }))
    .min(1),
});
const fileSchema = z.object({ format: z.literal(FORMAT), places: z.array(placeSchema) });

export type StoredPlace = z.infer<typeof placeSchema>;

function read(file: string): StoredPlace[] {
  const refuse = (problem: string): GabsError =>
    new GabsError('file_error', `The corpus ${file} ${problem}, or name another folder.`);
  const text = decodeUserFile(file, readUserFile(file, 'file_error'), 'file_error');
  let stored: unknown;
  try {
    stored = parseExactJson(text);
  } catch (error) {
    throw refuse(`is damaged (${messageOf(error)}). Remove it`);
  }
  if (isObject(stored) && Number(stored.format) > FORMAT) throw refuse('is from a later GABS. Update GABS');
  const { data, error } = fileSchema.safeParse(stored);
  if (!data) throw refuse(`is damaged (at ${error.issues[0]?.path.join('.') || 'its top'}). Remove it`);
  return data.places;
}

export class Corpus {
  readonly file: string;
  readonly loaded: number;
  /** How many of those no longer led where they did. */
  dropped = 0;
  /** Those that this run has not replayed. They stay in the file. */
  readonly unreplayed: Set<StoredPlace>;
  readonly #confirmed = new Map<Route, StoredPlace>();
  readonly #waiting: StoredPlace[];

  /** Moves mean nothing in another game, or after another beginning, so each has a file of its own. */
  constructor(folder: string, { game, file }: ReadyScenario) {
    const beginning = file && `-from-${slug(basename(file, extname(file)))}`;
    this.file = join(folder, `${game}${beginning}.json`);
    mkdirSync(dirname(this.file), { recursive: true });
    this.#waiting = existsSync(this.file) ? read(this.file) : [];
    this.unreplayed = new Set(this.#waiting);
    this.loaded = this.#waiting.length;
  }

  /** The most promising come first. */
  next(): StoredPlace | undefined {
    return this.#waiting.shift();
  }

  /** `route` is what it has become in this run, if it still leads where it did. */
  settle(place: StoredPlace, route: Route | undefined): void {
    this.unreplayed.delete(place);
    if (route) this.#confirmed.set(route, place);
    else this.dropped++;
  }

  /** Keeps the best place of each region, unless it lies on the way to another. */
  save({ archive, screens }: Knowledge): void {
    const passed = new Set<Route>();
    const places: StoredPlace[] = [];
    for (const place of archive.best()) {
      const { route } = place;
      if (!route.last || passed.has(route) || places.length >= MOST_PLACES) continue;
      for (let stage: Route | undefined = route; stage; stage = stage.last?.before) passed.add(stage);
      const moves = movesOf(route).map(({ tool, args, endsCall }) => ({
        tool,
        arguments: mapValues(args, plainValue) as JsonObject,
        endsCall,
      }));
      places.push({ seed: route.seed, expects: expectationOf(place, screens.list), moves });
    }

    const confirmed = [...this.#confirmed].flatMap(([route, place]) => (passed.has(route) ? [] : place));
    const kept = [...places, ...confirmed].slice(0, Math.max(0, MOST_PLACES - this.unreplayed.size));
    const lines = [...kept, ...this.unreplayed].map((place) => toExactJson(place));
    writeWhole(this.file, `{"format":${FORMAT},"places":[\n${lines.join(',\n')}\n]}\n`, {
      durable: true,
      mode: 0o644,
    });
  }
}
