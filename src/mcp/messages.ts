import {
  type JSONRPCMessage,
  ProtocolErrorCode,
  parseJSONRPCMessage,
  type RequestId,
} from '@modelcontextprotocol/server';
import { messageOf, toGabsError } from '../base/errors.ts';
import { isObject, parseExactJson } from '../base/json.ts';
import { LIMITS, mebibytes } from '../base/limits.ts';

export type Parsed =
  { message: JSONRPCMessage; refusal?: undefined } | { message?: undefined; refusal: JSONRPCMessage };

const utf8 = new TextDecoder();

function refusal(
  id: RequestId | null,
  code: number,
  message: string,
  data?: unknown,
): { refusal: JSONRPCMessage } {
  // JSON-RPC asks for a null id where the request's is unknown; the SDK's type leaves that out.
  return { refusal: { jsonrpc: '2.0', id: id as RequestId, error: { code, message, data } } };
}

function isMessage(value: unknown): value is JSONRPCMessage {
  try {
    return Boolean(parseJSONRPCMessage(value));
  } catch {
    return false;
  }
}

/** The request that a message cancels. */
export function cancelledId(message: JSONRPCMessage): RequestId | undefined {
  const cancels = 'method' in message && message.method === 'notifications/cancelled';
  return cancels ? (message.params?.requestId as RequestId | undefined) : undefined;
}

export function refuseWith(id: RequestId | undefined, thrown: unknown): JSONRPCMessage {
  const { message, code } = toGabsError(thrown);
  return refusal(id ?? null, ProtocolErrorCode.InvalidParams, message, { code }).refusal;
}

export function refuseHeader(): JSONRPCMessage {
  return refusal(null, ProtocolErrorCode.ParseError, "Content-Length must be the message's length in bytes.")
    .refusal;
}

/** Every message that cannot be used gets an answer, where the SDK would stay silent. */
export function parseMessage(bytes: Buffer): Parsed {
  const text = utf8.decode(bytes);
  let value: unknown;
  try {
    value = parseExactJson(text);
  } catch (error) {
    const cause = `Invalid JSON (${messageOf(error).slice(0, 100)})`;
    return refusal(
      null,
      ProtocolErrorCode.ParseError,
      `${cause}. Send one JSON-RPC message per line, or after a Content-Length in bytes.`,
    );
  }

  if (isObject(value) && value.params === null) delete value.params;
  if (isMessage(value)) return { message: value };

  const id =
    isObject(value) && (typeof value.id === 'string' || typeof value.id === 'number') ? value.id : null;
  if (
    id !== null &&
    isObject(value) &&
    typeof value.method === 'string' &&
    'params' in value &&
    !isObject(value.params)
  ) {
    return refusal(id, ProtocolErrorCode.InvalidParams, '"params" must be an object.');
  }
  return refusal(
    id,
    ProtocolErrorCode.InvalidRequest,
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
  return refusal(JSON.parse(id ?? 'null'), ProtocolErrorCode.InvalidRequest, message, { code: 'too_large' })
    .refusal;
}
