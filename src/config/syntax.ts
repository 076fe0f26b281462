import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { GabsError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { BACKSLASH_ADVICE } from './forgive.ts';
import { locator } from './text-file.ts';

/** Parses the config's text, which may have comments and trailing commas. */
export function parseConfigTree(path: string, text: string): Node {
  const fail = (offset: number, cause: string): GabsError => {
    const { line, column } = locator(text)(offset);
    return new GabsError('config_invalid', `${path}, line ${line}, column ${column}: ${cause}`, {
      line,
      column,
    });
  };

  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    // The parser recurses, so only absurd nesting makes it throw.
    throw fail(0, `It is nested more than ${LIMITS.nesting} levels deep. Flatten it.`);
  }

  const [first] = errors;
  if (text.trim() === '') throw fail(0, 'The file is empty. Write {} in it, or run gabs games add.');
  if (first) throw fail(first.offset, explain(first, text));
  if (root?.type !== 'object') throw fail(0, 'The config must be one JSON object, such as {"games": {}}.');
  return root;
}

function explain({ error, offset, length }: ParseError, text: string): string {
  const name = printParseErrorCode(error);
  const token = text.slice(offset, offset + length);

  if (token.includes('\\')) return BACKSLASH_ADVICE;
  if (/^[“”‘’']/.test(token)) return 'JSON needs straight double quotes (") here.';
  if (/^(True|False|None|TRUE|FALSE|NULL)$/.test(token)) return 'Write true, false or null, in lower case.';
  if (/^-?(NaN|Infinity)$/.test(token)) return `JSON has no ${token}. Write a number, or remove the key.`;
  if (token.startsWith('```')) return 'Remove the Markdown fence lines round the JSON.';
  if (token.startsWith('#')) return 'Start a comment with //, not #.';
  if (name === 'CommaExpected') return 'A comma is missing before this.';
  if (name === 'InvalidSymbol') return 'This is not JSON. Put text and keys in double quotes.';
  return `Invalid JSON: ${name.replace(/(?<=.)[A-Z]/g, ' $&').toLowerCase()}. Correct the file.`;
}
