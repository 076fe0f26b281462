import iconv from 'iconv-lite';
import stripAnsi from 'strip-ansi';
import { BOUNDS } from './bounds.ts';
import { hidePasswords } from './passwords.ts';

/** The same output twice: cleaned, and as the server wrote it. */
export interface Output {
  text: string;
  raw: string;
}

const ESC = '\u001b';
const BELL = '\u0007';

const lineBoundary = new RegExp(`\n|${ESC}\\[2K`, 'g');
const unfinishedEscape = new RegExp(`${ESC}(?:\\[[0-?]{0,64}|\\][^${BELL}${ESC}]{0,512}${ESC}?|[(#)])?$`);

const clean = (raw: string): string => stripAnsi(raw).replace(/[^\P{Cc}\n\t]/gu, '');

export function joinOutput(pieces: readonly Output[]): Output {
  return { text: pieces.map(({ text }) => text).join(''), raw: pieces.map(({ raw }) => raw).join('') };
}

export function maskOutput(output: Output): Output {
  const text = hidePasswords(output.text);
  const raw = hidePasswords(output.raw);

  // A colour code inside a secret hides it from the mask. The colours are then given up.
  const visible = clean(raw);
  return { text, raw: hidePasswords(visible) === visible ? raw : text };
}

/**
 * Turns data bytes into pieces of at most one line. An unfinished line is held until it ends or is
 * flushed, which keeps escape codes, words and secrets whole however the reads were cut.
 */
export class TextStream {
  #charset = 'utf-8';
  #decoder = iconv.getDecoder(this.#charset);
  #held = '';
  /** Whether the last line shows text, and whether that was a prompt which the next text must not join. */
  #line: 'empty' | 'open' | 'prompt' = 'empty';

  /** The visible text of the unfinished line. */
  get held(): string {
    return clean(this.#held.replace(unfinishedEscape, ''));
  }

  push(bytes: Buffer, charset = this.#charset): Output[] {
    if (charset !== this.#charset) this.#decoder = iconv.getDecoder(charset);
    this.#charset = charset;

    const raw = this.#held + this.#decoder.write(bytes);
    const pieces: Output[] = [];

    let start = 0;
    for (const { 0: boundary, index } of raw.matchAll(lineBoundary)) {
      const end = index + boundary.length;
      this.#emit(this.#emitOverflow(raw.slice(start, end), pieces), pieces);
      if (boundary !== '\n') this.#endPrompt();
      start = end;
    }
    this.#held = this.#emitOverflow(raw.slice(start), pieces);
    return pieces;
  }

  /** Gives up the unfinished line, except for half an escape code. */
  flush(): Output[] {
    const pieces: Output[] = [];
    const ready = this.#held.replace(unfinishedEscape, '');
    this.#held = this.#held.slice(ready.length);
    this.#emit(ready, pieces);
    return pieces;
  }

  /** The server marked what it has sent as a prompt. */
  prompt(): Output[] {
    const pieces = this.flush();
    this.#endPrompt();
    return pieces;
  }

  #endPrompt(): void {
    if (this.#line === 'open') this.#line = 'prompt';
  }

  /** Passes on the front of an overlong line, and returns the rest. */
  #emitOverflow(line: string, pieces: Output[]): string {
    let rest = line;
    while (rest.length > BOUNDS.lineChars) {
      const front = rest
        .slice(0, BOUNDS.lineChars)
        .replace(/[\ud800-\udbff]$/, '')
        .replace(unfinishedEscape, '');
      this.#emit(front, pieces);
      rest = rest.slice(front.length);
    }
    return rest;
  }

  #emit(raw: string, pieces: Output[]): void {
    if (raw === '') return;

    const text = clean(raw);
    if (text !== '') {
      if (this.#line === 'prompt' && text !== '\n') pieces.push({ text: '\n', raw: '' });
      this.#line = text.endsWith('\n') ? 'empty' : 'open';
    }
    pieces.push({ text, raw });
  }
}
