import { isMap, isNode, isScalar, visit } from 'yaml';
import { type ErrorCode, GabsError, messageOf } from '../base/errors.ts';
import { assertNesting } from '../base/json.ts';
import type { Path } from './forgive.ts';
import { decodeUserFile, locator, readUserFile } from './text-file.ts';
import { assertAliasesFit, parseDocuments } from './yaml-bounds.ts';

export interface YamlFile {
  value: unknown;
  /** The line of the key or item at `path`, or else of its nearest ancestor. */
  lineOf(path: Path): number;
  /** A scalar as it was typed, so that a name such as 1.10 or 007 keeps its digits. */
  sourceOf(path: Path): string | undefined;
}

function hintFor(code: string, line: string): string {
  if (line.startsWith('```')) return 'Remove the Markdown fence lines.';
  if (line.includes('\u00a0'))
    return 'The line has a no-break space, as text copied from the web does. Retype it.';
  if (code === 'TAB_AS_INDENT') return 'Indent with spaces.';

  const mayBeText = ['BAD_SCALAR_START', 'TAG_RESOLVE_FAILED', 'BAD_ALIAS', 'BLOCK_AS_IMPLICIT_KEY'].includes(
    code,
  );
  return mayBeText || line.includes('${')
    ? 'If this is text, an expression or a ${reference}, put it in double quotes.'
    : '';
}

const TYPED_KEYS = ['text', 'key', 'command'];

export function readYamlFile(path: string, code: ErrorCode): YamlFile {
  const text = decodeUserFile(path, readUserFile(path, code), code).replace(/\r\n?/g, '\n');
  const locate = locator(text);
  const fail = (offset: number, cause: string): GabsError =>
    new GabsError(code, `${path}:${locate(offset).line}: ${cause}`, { file: path, ...locate(offset) });

  const documents = parseDocuments(text, fail);
  const [problem] = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
  if (problem) {
    const line = text.split('\n')[locate(problem.pos[0]).line - 1] ?? '';
    throw fail(problem.pos[0], `${problem.message}. ${hintFor(problem.code, line)}`.trim());
  }

  const [document, second] = documents.filter(
    ({ contents }) => contents && !(isScalar(contents) && contents.value === null),
  );
  if (!document) throw fail(0, 'The file is empty.');
  if (second) throw fail(second.range[0], 'A second YAML document starts here. Put it in a file of its own.');

  let value: unknown;
  try {
    visit(document, {
      Pair(_key, { key, value }) {
        // As a number, 007 or 1.50 would be typed as 7 or 1.5.
        const isNumber = isScalar(value) && ['number', 'bigint'].includes(typeof value.value);
        if (isNumber && TYPED_KEYS.includes(String(key)) && String(value.value) !== value.source)
          value.value = value.source;
      },
      Scalar(_key, node) {
        if (typeof node.value === 'bigint' && Number.isSafeInteger(Number(node.value)))
          node.value = Number(node.value);
        // YAML takes the "!" of a negated expression for a tag, and drops it.
        if (node.tag === '!')
          throw fail(node.range?.[0] ?? 0, 'Put an expression that starts with "!" in double quotes.');
      },
    });
    assertAliasesFit(document, fail);
    value = document.toJS({ maxAliasCount: -1 });
    assertNesting(value, 'The file');
  } catch (error) {
    throw error instanceof GabsError && error.code === code ? error : fail(0, messageOf(error));
  }

  const lineOf = (at: Path): number => {
    if (at.length === 0) return locate(document.contents?.range[0] ?? 0).line;
    const parent = at.length === 1 ? document.contents : document.getIn(at.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(at.at(-1)))?.key
      : document.getIn(at, true);
    return isNode(node) && node.range ? locate(node.range[0]).line : lineOf(at.slice(0, -1));
  };
  const sourceOf = (at: Path): string | undefined => {
    const node = document.getIn(at, true);
    return isScalar(node) ? node.source : undefined;
  };
  return { value, lineOf, sourceOf };
}
