import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';

// An Xauthority file is a row of entries: a family, then four fields that each start with their length.
// The x11 package reads only the file of our own environment, and a game's may be another.

const ANY_HOST = 0xffff;
export const COOKIE_KIND = 'MIT-MAGIC-COOKIE-1';

const uint16 = (value: number): Buffer => Buffer.from([value >> 8, value & 0xff]);

/** A file that gives `cookie` for any display. */
export function authorityFor(cookie: Buffer): Buffer {
  const fields = ['', '', COOKIE_KIND, cookie].map((field) => Buffer.from(field));
  return Buffer.concat([uint16(ANY_HOST), ...fields.flatMap((field) => [uint16(field.length), field])]);
}

/** The cookie for a display of this machine, as Latin-1 text. Many displays need none. */
export function readCookie(file: string, displayNumber: string): string | undefined {
  try {
    const bytes = readFileSync(file);
    let at = 0;
    const number = (): number => {
      at += 2;
      return bytes.readUInt16BE(at - 2);
    };
    const field = (): string => {
      const length = number();
      at += length;
      return bytes.toString('latin1', at - length, at);
    };

    while (at < bytes.length) {
      const [family, host, display, kind, cookie] = [number(), field(), field(), field(), field()];
      const isHere = family === ANY_HOST || host === hostname();
      if (isHere && ['', displayNumber].includes(display) && kind === COOKIE_KIND) return cookie;
    }
  } catch {
    // The server says so if it wanted one.
  }
  return undefined;
}
