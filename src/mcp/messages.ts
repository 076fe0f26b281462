import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../base/errors.ts';
import { isObject, parseExactJson } from '../base/json.ts';
import { LIMITS, mebibytes } from '../base/limits.ts';

export type Parsed =
  { message: JSONRPCMessage; refusal?: undefined } | { message?: undefined; refusal: JSONRPCMessage };

function refusal(id: RequestId | null, code: number, message: string, data?: unknown): Parsed {
  // JSON-RPC asks for a null id where the request's is unknown; the SDK's type leaves that out.
  return { refusal: { jsonrpc: '2.0', id: id as RequestId, error: { code, message, data } } };
}

/** Every message that cannot be used gets an answer, where the SDK would stay silent. */
export function parseMessage(bytes: Buffer): Parsed {
  const text = new TextDecoder().decode(bytes);
  let value: unknown;
  try {
    value = parseExactJson(text);
  } catch (error) {
    const cause = /^content-length:/i.test(text)
      ? 'Content-Length framing is not supported'
      : `Invalid JSON (${messageOf(error).slice(0, 100)})`;
    return refusal(null, ErrorCode.ParseError, `${cause}. Send one JSON-RPC message per line.`);
  }

  if (isObject(value) && value.params === null) delete value.params;
  if (JSONRPCMessageSchema.safeParse(value).success) return { message: value as JSONRPCMessage };

  const id =
    isObject(value) && (typeof value.id === 'string' || typeof value.id === 'number') ? value.id : null;
  if (
    id !== null &&
    isObject(value) &&
    typeof value.method === 'string' &&
    'params' in value &&
    !isObject(value.params)
  ) {
    return refusal(id, ErrorCode.InvalidParams, '"params" must be an object.');
  }
  return refusal(
    id,
    ErrorCode.InvalidRequest,
    Array.isArray(value)
      ? 'Batches are not supported. Send the messages one by one.'
      : 'This is not a JSON-RPC 2.0 message.',
  );
}

const ID = String.raw`"id"\s*:\s*(\d{1,15}|"[\w.:-]{0,100}")`;
const OTHERS = String.raw`(?:\s*,?\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*,?)*`;
const ID_AT_START = new RegExp(String.raw`^\s*\{${OTHERS}\s*${ID}`);
const ID_AT_END = new RegExp(String.raw`${ID}${OTHERS}\s*\}\s*$`);

/** Clients write the id first or last, so the two ends are enough to answer the right request. */
export function refuseOversize(head: Buffer, tail: Buffer): JSONRPCMessage {
  const id = ID_AT_START.exec(head.toString())?.[1] ?? ID_AT_END.exec(tail.toString())?.[1];
  const message = `The request is larger than ${mebibytes(LIMITS.requestBytes)}. Send less.`;
  return refusal(JSON.parse(id ?? 'null'), ErrorCode.InvalidRequest, message, { code: 'too_large' })
    .refusal as JSONRPCMessage;
}
