import { Unreadable } from '../probes.ts';

export interface Token {
  text: string;
  at: number;
  line: number;
  /** Only the first token of a line has one, and not after a backslash. */
  indent?: number;
}

const TOKEN =
  /(?<blank>[ \t\r]+|#[^\n]*)|\\\r?\n(?:[ \t]*#[^\n]*\n)*|\n|(?<quote>"""|'''|"|')|@?[\p{ID_Continue}]+|:=|./suy;

function endOfString(source: string, from: number, quote: string): number {
  for (let at = from; at < source.length; at += source[at] === '\\' ? 2 : 1)
    if (source.startsWith(quote, at)) return at + quote.length;
  return -1;
}

/** GDScript's words, strings and signs. An operator comes as its single characters. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let lineStart: number | undefined = 0;

  for (let at = 0; at < source.length; ) {
    TOKEN.lastIndex = at;
    const { 0: start, groups: { blank, quote } = {} } = TOKEN.exec(source) as RegExpExecArray;
    const end = quote ? endOfString(source, at + quote.length, quote) : at + start.length;
    if (end < 0) throw new Unreadable(`The string in line ${line} does not end.`);
    const text = source.slice(at, end);

    if (text === '\n') lineStart = end;
    else if (!blank && !/^\\\r?\n/.test(text)) {
      tokens.push({ text, at, line, indent: lineStart === undefined ? undefined : at - lineStart });
      lineStart = undefined;
    }
    line += text.split('\n').length - 1;
    at = end;
  }
  return tokens;
}
