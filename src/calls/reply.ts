import { isObject, type JsonObject } from '../base/json.ts';
import { mask } from '../base/secrets.ts';
import { maxResultBytes } from '../config/defaults.ts';
import { shortenToFit } from '../shape/cap.ts';
import { type Image, scaleImages } from '../shape/scale-images.ts';
import { takeRidingEvents } from './riding-events.ts';
import type { Request, ShapedResult } from './tool.ts';

export interface Reply {
  value: JsonObject;
  /** `value` as JSON. */
  text: string;
  isError: boolean;
  images: Image[];
}

export function sizeCap({ sessions, uncapped }: Request): number {
  return (!uncapped && maxResultBytes(sessions.config.settings)) || Number.POSITIVE_INFINITY;
}

export function renderer({ sessions }: Request): (value: unknown) => string {
  const indent = sessions.config.settings.format?.pretty ? 2 : undefined;
  return (value) => JSON.stringify(value, null, indent);
}

const asObject = (value: unknown): JsonObject => (isObject(value) ? value : { value });

export function withNotes(value: unknown, notes: JsonObject): JsonObject {
  const present = Object.entries(notes).filter(([, note]) => note !== undefined);
  return present.length > 0 ? { ...asObject(value), _gabs: Object.fromEntries(present) } : asObject(value);
}

/** The one place where a result becomes what the caller reads. */
export async function present(result: ShapedResult, request: Request): Promise<Reply> {
  const { session } = result;
  const { settings } = request.sessions.config;
  const scaled = result.images?.length ? await scaleImages(result.images) : undefined;
  const riding =
    session && takeRidingEvents(session.events, session.eventMode ?? settings.events?.mode ?? 'minimal');
  const warnings = [
    ...(result.warnings ?? []),
    ...(scaled?.warnings ?? []),
    ...(riding?.warning ? [riding.warning] : []),
  ];

  const notes = {
    events: riding?.events,
    attention: session?.connection?.gate.takeNews(),
    warnings: warnings.length > 0 ? mask(warnings) : undefined,
  };
  return {
    ...fit(result, notes, request),
    isError: result.failure !== undefined,
    images: scaled?.images ?? [],
  };
}

/** Applies the size cap. What is cut stays readable under a URI. */
export function fit(
  result: ShapedResult,
  notes: JsonObject,
  request: Request,
): { value: JsonObject; text: string; isWhole: boolean } {
  const render = renderer(request);
  const isPretty = request.sessions.config.settings.format?.pretty;
  const maxBytes =
    result.maxBytes === undefined ? sizeCap(request) : result.maxBytes || Number.POSITIVE_INFINITY;
  const fits = (value: unknown): boolean => Buffer.byteLength(render(value)) <= maxBytes;

  const json = result.json ?? JSON.stringify(result.value);
  const bytes = Buffer.byteLength(json);
  if (bytes <= maxBytes) {
    const value = withNotes(result.value, notes);
    const text = value === result.value && !isPretty ? json : render(value);
    if (text === json || Buffer.byteLength(text) <= maxBytes) return { value, text, isWhole: true };
  }

  // What GABS adds gives way first, down to a third of the room.
  const notesRoom = Math.max(maxBytes / 3, maxBytes - bytes - 200);
  const noteCuts =
    Buffer.byteLength(render(notes)) > notesRoom
      ? shortenToFit(notes, notesRoom, ({ value }) => Buffer.byteLength(render(value)) <= notesRoom)
      : undefined;
  const shownNotes = noteCuts
    ? {
        ...(noteCuts.value as JsonObject),
        warnings: ['These notes were shortened to fit; games_events has every event.'],
      }
    : notes;
  if (noteCuts && bytes <= maxBytes && fits(withNotes(result.value, shownNotes))) {
    const value = withNotes(result.value, shownNotes);
    return { value, text: render(value), isWhole: false };
  }

  const gameId = result.session?.id ?? String(asObject(result.value).gameId || 'gabs');
  const uri = result.keptAt ?? request.sessions.kept.keep(gameId, json);
  // A failure is of no use without its code.
  const { code, step } = result.failure ? asObject(result.value) : ({} as JsonObject);
  const build = (shortened: unknown, cut: unknown[]): JsonObject =>
    withNotes(code ? { ...asObject(shortened), code, step } : shortened, {
      ...shownNotes,
      truncated: { bytes, uri, cut: maxBytes < 1000 ? undefined : cut },
    });

  const shortened = shortenToFit(result.value, maxBytes, ({ value, cuts }) => fits(build(value, cuts)));
  const value = build(shortened.value, shortened.cuts);
  return { value, text: render(value), isWhole: false };
}
