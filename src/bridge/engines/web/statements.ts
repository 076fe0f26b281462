// Finds the statements of JavaScript and TypeScript, both in the author's files and in what the browser is sent.

import { isUtf8 } from 'node:buffer';
import { type ParserPlugin, parse } from '@babel/parser';
import { messageOf } from '../../../base/errors.ts';
import { type Probe, type Site, Unreadable } from '../probes.ts';

export interface WebSite extends Site {
  column: number;
  end: { at: number; line: number; column: number };
  /** A statement that is `alone` is the whole body of an `if` or a loop. An `expression` is that of an arrow. */
  form: 'listed' | 'alone' | 'expression';
}

interface Node {
  type: string;
  start: number;
  end: number;
  loc: Record<'start' | 'end', { line: number; column: number }>;
  [field: string]: unknown;
}

const COUNTED =
  /^((Expression|Return|If|For|ForIn|ForOf|While|DoWhile|Switch|Try|Throw|Break|Continue|Labeled|With)Statement)$/;
const FUNCTION =
  /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method)$/;
const SCRIPT_TAG = /<!--[\s\S]*?-->|(<script\b(?:"[^"]*"|'[^']*'|[^'">])*>)([\s\S]*?)<\/script/gi;
const DATA_TYPE = /\stype\s*=\s*(?!["']?(module|(text|application)\/(java|ecma)script)\b)/i;

/** Text that is not UTF-8 gets a character for each byte, so that it can be sent on as it was. */
export const encodingOf = (bytes: Buffer): BufferEncoding => (isUtf8(bytes) ? 'utf8' : 'latin1');

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

/** Not imports, types and declarations without a value, which compilers move or drop. */
function isCounted(node: Node): boolean {
  if (node.type === 'ExportNamedDeclaration') return isNode(node.declaration) && isCounted(node.declaration);
  if (node.type === 'VariableDeclaration')
    return !node.declare && (node.declarations as Node[]).some(({ init }) => init);
  return COUNTED.test(node.type);
}

function nameOf(node: Node, parent: Node): string {
  const named = [node.id, node.key, parent.id, parent.key, (parent.left as Node)?.property, parent.left];
  return String(named.filter(isNode).find(({ type }) => type === 'Identifier')?.name ?? '(anonymous)');
}

function formOf(node: Node, parent: Node, field: string): WebSite['form'] | undefined {
  if (parent.type === 'ArrowFunctionExpression' && field === 'body' && node.type !== 'BlockStatement')
    return 'expression';
  // A label must stay right before its loop.
  if (!['body', 'consequent', 'alternate'].includes(field) || parent.type === 'LabeledStatement')
    return undefined;
  if (!isCounted(node)) return undefined;
  return Array.isArray(parent[field]) ? 'listed' : 'alone';
}

function collect(parent: Node, scope: { enters?: Probe['enters'] }, sites: WebSite[]): void {
  for (const [field, value] of Object.entries(parent)) {
    for (const node of Array.isArray(value) ? value : [value]) {
      if (!isNode(node)) continue;
      const { line, column } = node.loc.start;
      const form = formOf(node, parent, field);
      if (form) {
        const end = { at: node.end, line: node.loc.end.line, column: node.loc.end.column };
        sites.push({ at: node.start, end, line, column, form, enters: scope.enters });
        scope.enters = undefined;
      }
      collect(
        node,
        FUNCTION.test(node.type) ? { enters: { name: nameOf(node, parent), line } } : scope,
        sites,
      );
    }
  }
}

/** The code is the part of `text` from `start` to `end`. The ending of `name` tells its language. */
export function statementsOf(text: string, name: string, start = 0, end = text.length): WebSite[] {
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (/\.[cm]?tsx?$/i.test(name)) plugins.push('typescript');
  if (!/\.[cm]?ts$/i.test(name)) plugins.push('jsx');
  const before = text.slice(0, start).split(/\r\n?|\n/);

  let program: unknown;
  try {
    ({ program } = parse(text.slice(start, end), {
      sourceType: 'unambiguous',
      attachComment: false,
      plugins,
      startIndex: start,
      startLine: before.length,
      startColumn: before.at(-1)?.length,
    }));
  } catch (error) {
    throw new Unreadable(`It does not parse: ${messageOf(error)}`);
  }
  const sites: WebSite[] = [];
  collect(program as Node, {}, sites);
  return sites.sort((a, b) => a.at - b.at);
}

/** Where the code of each script in a page begins and ends. */
export function inlineScriptsOf(html: string): [start: number, end: number][] {
  return [...html.matchAll(SCRIPT_TAG)].flatMap(({ 1: tag, 2: code = '', index }) =>
    tag && code.trim() && !DATA_TYPE.test(tag)
      ? [[index + tag.length, index + tag.length + code.length]]
      : [],
  );
}
