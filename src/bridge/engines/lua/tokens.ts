import { Unreadable } from '../probes.ts';

export interface Token {
  text: string;
  kind: 'word' | 'string' | 'other';
  at: number;
  line: number;
}

/** LuaJIT skips a byte order mark, and a first line that begins with #. */
const PREAMBLE = /^(?:\xef\xbb\xbf)?(?:#[^\r\n]*)?/;
const LINE_END = /\r\n|\n\r|\r|\n/g;
const TOKEN = new RegExp(
  [
    String.raw`(?<long>(?:--)?\[(?<level>=*)\[)`,
    String.raw`(?<blank>[ \t\r\n\f\v]+|--[^\r\n]*)`,
    String.raw`(?<word>[A-Za-z_\x80-\xff][\w\x80-\xff]*)`,
    String.raw`0[xX](?:[pP][+-]|[\w.])*|\.?\d(?:[eE][+-]|[\w.])*`,
    String.raw`(?<quote>["'])|\.\.\.?|::|[=~<>]=|.`,
  ].join('|'),
  'sy',
);

function endOf(closer: string, source: string, from: number, hasEscapes: boolean): number {
  for (let at = from; at < source.length; at += hasEscapes && source[at] === '\\' ? 2 : 1)
    if (source.startsWith(closer, at)) return at + closer.length;
  return -1;
}

/** `source` has one character for each byte, since Lua takes any encoding. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;

  for (let at = PREAMBLE.exec(source)?.[0].length ?? 0; at < source.length; ) {
    TOKEN.lastIndex = at;
    const { 0: start, groups: { long, level, blank, word, quote } = {} } = TOKEN.exec(
      source,
    ) as RegExpExecArray;
    const closer = long ? `]${level}]` : quote;
    const end = closer ? endOf(closer, source, at + start.length, !long) : at + start.length;
    if (end < 0) throw new Unreadable(`The string or comment in line ${line} does not end.`);

    const text = source.slice(at, end);
    if (!blank && !text.startsWith('--'))
      tokens.push({ text, kind: word ? 'word' : closer ? 'string' : 'other', at, line });
    line += text.match(LINE_END)?.length ?? 0;
    at = end;
  }
  return tokens;
}
