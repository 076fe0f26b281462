import * as z from 'zod';
import { cutText } from '../base/cut-text.ts';
import { GabsError } from '../base/errors.ts';
import { fittingLength, nestsTooDeep, parseGameJson, toJson } from '../base/json.ts';
import { chooseGame } from '../calls/choose-game.ts';
import { saveImage } from '../calls/reply/images.ts';
import { resourceRoot } from '../calls/reply/kept-results.ts';
import { pageBytes } from '../calls/reply/paging.ts';
import { listResources, readResource } from '../calls/resources.ts';
import { reachAll } from '../calls/routing.ts';
import { type Context, defineTool, optionalGameId, shapingSchema, type ToolOutput } from '../calls/tool.ts';

const NEXT_OFFSET_BYTES = 60;
const ATTACHED_EVENTS_BYTES = 600;

async function list(gameId: string | undefined, context: Context): Promise<ToolOutput> {
  const { sessions, signal } = context;
  const chosen = gameId ? [sessions.find(gameId)] : await sessions.running(signal);
  const warnings = (await reachAll(chosen, context)).map(({ message }) => message);
  return {
    value: { resources: (await Promise.all(chosen.map((session) => listResources(session, signal)))).flat() },
    warnings,
  };
}

function textPage(whole: string, offset: number, maxBytes: number | undefined, context: Context): ToolOutput {
  if (offset > whole.length)
    throw new GabsError(
      'invalid_argument',
      `The text has ${whole.length} characters, so the offset ${offset} is past its end.`,
    );

  const room =
    maxBytes === undefined
      ? pageBytes(context) - ATTACHED_EVENTS_BYTES
      : maxBytes === 0
        ? Number.POSITIVE_INFINITY
        : maxBytes - NEXT_OFFSET_BYTES;
  const part = (length: number): string => cutText(whole.slice(offset), length);
  // Two units hold any character, so every page moves on.
  const text = part(Math.max(2, fittingLength(part, room, Math.min(room, whole.length - offset))));

  const end = offset + text.length;
  return { value: { text, nextOffset: end < whole.length ? end : undefined }, fromGame: true };
}

/** Mods often send JSON as text. */
function asJson(text: string, mimeType = ''): unknown {
  try {
    const value = /json/i.test(mimeType) ? parseGameJson(text) : undefined;
    return nestsTooDeep(value) ? undefined : value;
  } catch {
    return undefined;
  }
}

export const readTool = defineTool({
  name: 'games_read',
  description: 'Read a gab:// resource, such as the whole of a shortened result. Without uri, list them.',
  effect: 'reads',
  shaped: true,
  input: z.strictObject({
    gameId: optionalGameId,
    uri: z.string().trim().optional(),
    offset: z.int().min(0).optional().describe('Read as text, from this character'),
    ...shapingSchema.shape,
  }),

  async run({ gameId, uri: given, offset, maxBytes, images }, context) {
    if (!given) return list(gameId, context);

    const uri = given.startsWith('gab://')
      ? given
      : resourceRoot((await chooseGame(gameId, context)).id) + given.replace(/^gabp:\/\/(game\/)?/, '');
    const { content, json, mimeType, session } = await readResource(uri, context);
    if (session) context.bind(session);

    if (Buffer.isBuffer(content) && session && !/^text\/|json|xml/i.test(mimeType ?? '')) {
      const isInline = images !== 'path' && mimeType?.startsWith('image/');
      const path = isInline ? undefined : saveImage(session, content);
      return { value: { uri, mimeType, bytes: content.length, path }, images: isInline ? [content] : [] };
    }

    const text =
      json ?? (typeof content === 'string' || Buffer.isBuffer(content) ? content.toString() : undefined);
    const value = text === undefined ? content : offset === undefined ? asJson(text, mimeType) : undefined;
    if (value === undefined || offset !== undefined)
      return textPage(text ?? toJson(content), offset ?? 0, maxBytes, context);
    return { value, fromGame: true, question: uri, keptAt: json && uri };
  },
});
