import { isObject, type JsonObject, toJson, toPlain } from '../../base/json.ts';
import { mask } from '../../base/secrets.ts';
import { maxResultBytes } from '../../config/defaults.ts';
import type { Session } from '../../session/session.ts';
import { shortenToFit } from '../../shape/cap.ts';
import { type Image, scaleImages } from '../../shape/scale-images.ts';
import type { PendingResult, Request, ShapedResult } from '../tool.ts';
import type { View } from '../view/view.ts';
import { takeAttachments, takeErrorsAlone } from './attachments.ts';

export interface Reply {
  value: JsonObject;
  /** `value` as JSON. */
  text: string;
  isError: boolean;
  images: Image[];
  /** The game that the call went to. */
  session?: Session;
  /** For a reply that turns out not to have arrived: what it showed will be shown again. */
  takeBack(): void;
}

export function sizeCap({ sessions, uncapped }: Request): number {
  const { settings } = sessions.config;
  const isCapped =
    uncapped === 'unless configured' ? settings.format?.maxResultBytes !== undefined : !uncapped;
  return (isCapped && maxResultBytes(settings)) || Number.POSITIVE_INFINITY;
}

export function renderer({ sessions }: Request): (value: unknown) => string {
  const indent = sessions.config.settings.format?.pretty ? 2 : undefined;
  return (value) => toJson(value, indent);
}

const asObject = (value: unknown): JsonObject => (isObject(value) ? value : { value });

function withNotes(value: unknown, notes: JsonObject): JsonObject {
  const present = Object.entries(notes).filter(([, note]) => note !== undefined);
  return present.length > 0 ? { ...asObject(value), _gabs: Object.fromEntries(present) } : asObject(value);
}

/** The one place where a result becomes what the caller reads. */
export async function present(pending: PendingResult, request: Request): Promise<Reply> {
  const { session, view } = pending;
  const scaled = pending.images?.length ? await scaleImages(pending.images) : undefined;

  // Nothing waits from here on, so no other reply comes between what is shown and the note of it.
  const isOvertaken = pending.whole !== undefined && view.isStale;
  const result = isOvertaken ? { ...pending, value: { full: pending.whole }, showOnly: undefined } : pending;
  const { errors, events, attention, warning } = session
    ? takeAttachments(session, view, result.value)
    : takeErrorsAlone(request.sessions.all(), view, result.value);
  const warnings = [...(result.warnings ?? []), ...(scaled?.warnings ?? []), ...(warning ? [warning] : [])];

  const notes = toPlain({
    errors,
    events,
    attention,
    warnings: warnings.length > 0 ? mask(warnings) : undefined,
  }).value;
  const { value, text } = fit(result.json ? result : { ...result, ...toPlain(result.value) }, notes, request);
  return {
    value,
    text,
    isError: result.failure !== undefined,
    images: scaled?.images ?? [],
    session,
    takeBack: pending.settle(!request.signal.aborted),
  };
}

/** Applies the size cap. What is cut stays readable under a URI. */
export function fit(
  result: ShapedResult & { view?: View },
  notes: JsonObject,
  request: Request,
): { value: JsonObject; text: string; isWhole: boolean } {
  const render = renderer(request);
  const isPretty = request.sessions.config.settings.format?.pretty;
  const maxBytes =
    result.maxBytes === undefined ? sizeCap(request) : result.maxBytes || Number.POSITIVE_INFINITY;
  const fits = (value: unknown): boolean => Buffer.byteLength(render(value)) <= maxBytes;

  const json = result.json ?? toJson(result.value);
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

  if (result.whole === undefined) result.view?.dropBaselines();

  const gameId = result.session?.id ?? String(asObject(result.value).gameId || 'gabs');
  const uri = result.keptAt ?? request.kept.keep(gameId, json);
  // A failure is of no use without its code.
  const { code, step } = result.failure ? asObject(result.value) : ({} as JsonObject);
  const build = (shortened: unknown, cut: unknown[]): JsonObject =>
    withNotes(code ? { ...asObject(shortened), code, step } : shortened, {
      ...shownNotes,
      truncated: { bytes, uri, cut: maxBytes < 1000 ? undefined : cut },
    });

  const shortened = shortenToFit(result.value, maxBytes, ({ value, cuts }) => fits(build(value, cuts)));
  result.showOnly?.(shortened.value);
  const value = build(shortened.value, shortened.cuts);
  return { value, text: render(value), isWhole: false };
}
