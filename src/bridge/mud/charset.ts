import iconv from 'iconv-lite';
import { GabsError } from '../../base/errors.ts';
import { TELNET } from './telnet.ts';

/** The messages of telnet's CHARSET option, RFC 2066. */
export const CHARSET = { REQUEST: 1, ACCEPTED: 2, REJECTED: 3 } as const;

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** Telnet's own bytes need a charset in which ASCII is itself. */
export const isUsableCharset = (name: string): boolean =>
  iconv.encodingExists(name) && iconv.encode('a+\n', name).equals(Buffer.from('a+\n'));

/** The best of the charsets in a request: UTF-8, or the one in use, or any that is more than ASCII. */
export function chooseCharset(request: Buffer, current: string): string | undefined {
  // The list begins with its separator, perhaps after an offer of translation tables.
  const list = request.toString('latin1').replace(/^\[TTABLE ?\]./s, '');
  const offered = list.slice(1).split(list.charAt(0)).filter(isUsableCharset);
  return (
    offered.find((name) => plain(name) === 'utf8') ??
    offered.find((name) => plain(name) === plain(current)) ??
    offered.find((name) => !plain(name).includes('ascii')) ??
    offered[0]
  );
}

export const straightQuotes = (text: string): string => text.replace(/[“”]/g, '"');

/** Never quotes the line, since it may be a password. */
export function assertEncodable(line: string, charset: string): void {
  if (iconv.decode(iconv.encode(line, charset), charset, { stripBOM: false }) === line) return;
  throw new GabsError(
    'invalid_argument',
    `The line has a character that the MUD's charset, ${charset}, lacks. Leave it out.`,
  );
}

/** In some charsets a letter is the byte IAC, which has to be doubled. */
export function encodeLine(line: string, charset: string): Buffer {
  const bytes = [...iconv.encode(`${line}\r\n`, charset)];
  return Buffer.from(bytes.flatMap((byte) => (byte === TELNET.IAC ? [byte, byte] : byte)));
}
