import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isNode,
  isPair,
  Lexer,
  Parser,
} from 'yaml';
import { LIMITS, mebibytes } from '../base/limits.ts';

// The parser's memory and time grow with a file's shape, not with its size alone.

/** Words, signs and spaces. A step takes about 30. */
const MAX_TOKENS = 300_000;
const MAX_ALIASES = 10_000;
const MAX_EXPANDED_BYTES = 4 * LIMITS.fileBytes;
/** The parser's stack also holds the document and the value being read. */
const STACK_MARGIN = 2;

export type Fail = (offset: number, cause: string) => Error;

function* tokensOf(text: string, fail: Fail): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (++count > MAX_TOKENS) throw fail(parser.offset, 'The file holds too many values. Split it here.');
    if (parser.stack.length > LIMITS.nesting + STACK_MARGIN)
      throw fail(parser.offset, `The file is nested more than ${LIMITS.nesting} levels deep. Flatten it.`);

    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
  }
  yield* parser.end();
}

export function parseDocuments(text: string, fail: Fail): Document.Parsed[] {
  const composer = new Composer({ intAsBigInt: true, merge: true, logLevel: 'error' });
  // The composer makes an Error for every fault, and a stack would be most of each.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return [...composer.compose(tokensOf(text, fail), true)];
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** An anchor may be used often, as long as the file stays small once each alias is written out. */
export function assertAliasesFit(document: Document.Parsed, fail: Fail): void {
  const anchors = new Map<string, number>();
  let aliases = 0;

  const sizeOf = (node: unknown): number => {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (!isNode(node)) return 0;
    const [start = 0, end = 0] = node.range ?? [];
    if (isAlias(node)) {
      if (++aliases > MAX_ALIASES)
        throw fail(start, `The file has more than ${MAX_ALIASES} aliases. Split it.`);
      return anchors.get(node.source) ?? 0;
    }

    // An alias inside its own anchor has no end.
    if (node.anchor) anchors.set(node.anchor, Number.POSITIVE_INFINITY);
    const size = isCollection(node)
      ? (node.items as unknown[]).reduce<number>((sum, item) => sum + sizeOf(item), 8)
      : 8 + end - start;
    if (size > MAX_EXPANDED_BYTES)
      throw fail(start, `Its aliases make this larger than ${mebibytes(MAX_EXPANDED_BYTES)}. Use fewer.`);
    if (node.anchor) anchors.set(node.anchor, size);
    return size;
  };
  sizeOf(document.contents);
}
