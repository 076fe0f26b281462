import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { isObject, toJson } from '../base/json.ts';
import { cutText } from '../shape/cap.ts';

const PIECE_LENGTH = 1024 * 1024;

function* piecesOf(text: string): Generator<string> {
  for (let rest = text; rest !== ''; ) {
    const piece = rest.length > PIECE_LENGTH ? cutText(rest, PIECE_LENGTH) : rest;
    yield piece;
    rest = rest.slice(piece.length);
  }
}

/**
 * One message as JSON, followed by `end`. A large tool result comes in pieces: its text block is already
 * the JSON of its structuredContent, and building the whole would hold three more copies of it.
 */
function* serialise(message: JSONRPCMessage, end: string): Generator<string> {
  const { content, structuredContent, ...rest } = 'result' in message ? message.result : {};
  const [first, ...images] = structuredContent && Array.isArray(content) ? content : [];
  const text = isObject(first) && typeof first.text === 'string' ? first.text : '';

  // Indented text has line breaks, which cannot go into a line as they are.
  if (!('result' in message) || text.length <= PIECE_LENGTH || text.includes('\n')) {
    yield toJson(message) + end;
    return;
  }

  const others = Object.entries(rest).map(([key, value]) => `${toJson(key)}:${toJson(value)},`);
  yield `{"jsonrpc":"2.0","id":${toJson(message.id)},"result":{${others.join('')}"structuredContent":`;
  yield* piecesOf(text);
  yield ',"content":[{"type":"text","text":"';
  for (const piece of piecesOf(text)) yield toJson(piece).slice(1, -1);
  yield `"}${images.map((image) => `,${toJson(image)}`).join('')}]}}${end}`;
}

export const asLine = (message: JSONRPCMessage): Iterable<string> => serialise(message, '\n');

export function asFrame(message: JSONRPCMessage): Iterable<string> {
  const [first, ...pieces] = [...serialise(message, '')] as [string, ...string[]];
  const bytes = pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), Buffer.byteLength(first));
  return [`Content-Length: ${bytes}\r\n\r\n${first}`, ...pieces];
}
