import { compile, isRegistered, type JSONValue, tokenize } from '@jmespath-community/jmespath';
import { GabsError, messageOf } from '../../base/errors.ts';
import { isObject, parseExactJson, toJson } from '../../base/json.ts';
import { invalid, refuseMisleadingOperands, refuseSlips } from './slips.ts';

export type Node = ReturnType<typeof compile>;

const MAX_LENGTH = 10_000;
const QUOTED = /(['"`])(?:\\.|(?!\1)[^\\])*\1/gs;
/** The library would round a long integer, so such a literal passes through it as text under this key. */
const EXACT = '\u0000exact';
const PATHS = ['Subexpression', 'IndexExpression', 'Projection', 'FilterProjection', 'ValueProjection'];

export function parse(source: string): Node {
  if (source.length > MAX_LENGTH) throw invalid(source, `it is longer than ${MAX_LENGTH} characters.`);
  try {
    refuseSlips(source);
    refuseMisleadingOperands(source);
    return rewrite(compile(source.replace(QUOTED, wrapLongIntegers)), (node) => {
      if (node.type === 'Function' && !isRegistered(node.name))
        throw invalid(source, `there is no function ${node.name}().`);
      if (node.type === 'Literal' && isObject(node.value) && EXACT in node.value)
        return { type: 'Literal', value: parseExactJson(String(node.value[EXACT])) as JSONValue };
      return negateWholePath(node);
    });
  } catch (error) {
    if (error instanceof GabsError) throw error;
    const hint = "Compare with ==. Write text as 'text', and numbers, true, false and null in backticks.";
    throw invalid(source, `${messageOf(error)}. ${hint}`);
  }
}

function wrapLongIntegers(quoted: string): string {
  if (!quoted.startsWith('`') || !/\d{16}/.test(quoted)) return quoted;
  const json = quoted.slice(1, -1).replaceAll('\\`', '\\u0060');
  return `\`${toJson({ [EXACT]: json })}\``;
}

/** JMESPath reads `!a.b` as `(!a).b`, which is always null. */
function negateWholePath(node: Node): Node {
  const key = node.type === 'Flatten' ? 'child' : PATHS.includes(node.type) ? 'left' : undefined;
  const start = key && (node as unknown as Record<string, Node>)[key];
  if (start?.type !== 'NotExpression') return node;
  return { type: 'NotExpression', child: negateWholePath({ ...node, [key as string]: start.child }) };
}

/** A copy in which every node, innermost first, has passed through `change`. */
function rewrite(node: Node, change: (node: Node) => Node): Node {
  if (node.type === 'Literal') return change(node);

  const visit = (part: unknown): unknown =>
    Array.isArray(part) ? part.map(visit) : isObject(part) ? rewrite(part as unknown as Node, change) : part;
  return change(
    Object.fromEntries(Object.entries(node).map(([key, part]) => [key, visit(part)])) as unknown as Node,
  );
}

export function nodesOf(root: Node): Node[] {
  const nodes: Node[] = [];
  rewrite(root, (node) => {
    nodes.push(node);
    return node;
  });
  return nodes;
}

export const isNull = (node: Node): boolean => node.type === 'Literal' && node.value === null;

/** The text of each part of `a && b && c`. Any other expression is its own only part. */
export function conjuncts(source: string): string[] {
  if (parse(source).type !== 'AndExpression') return [source.trim()];

  const parts: string[] = [];
  let [depth, from] = [0, 0];
  for (const { type, start } of tokenize(source)) {
    if (['Lparen', 'Lbracket', 'Lbrace', 'Filter'].includes(type)) depth++;
    if (['Rparen', 'Rbracket', 'Rbrace'].includes(type)) depth--;
    if (type !== 'And' || depth > 0) continue;
    parts.push(source.slice(from, start));
    from = start + '&&'.length;
  }
  // With no && outside them, brackets enclose the whole.
  return (parts.length > 0 ? [...parts, source.slice(from)] : [source.trim().slice(1, -1)]).flatMap(
    conjuncts,
  );
}
