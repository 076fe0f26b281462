import {
  compile,
  isRegistered,
  type JSONValue,
  register,
  TreeInterpreter,
  TYPE_ANY,
  TYPE_STRING,
  tokenize,
} from '@jmespath-community/jmespath';
import { GabsError, messageOf } from '../base/errors.ts';
import { isObject, toJson } from '../base/json.ts';

type Node = ReturnType<typeof compile>;

export type Expression = (value: unknown) => unknown;

const MAX_LENGTH = 10_000;
const COMPARATORS = ['EQ', 'NE', 'GT', 'LT', 'GTE', 'LTE'];
/** After one of these a name is part of a longer path, not a whole operand. */
const CONTINUATIONS = ['Dot', 'Lbracket', 'Filter', 'Flatten'];

register('has_field', ([object, name]) => isObject(object) && Object.hasOwn(object, name as string), [
  { types: [TYPE_ANY] },
  { types: [TYPE_STRING] },
]);

/** For `select`: plain JMESPath, less the comparisons that do not mean what they seem to. */
export function compileSelection(source: string): Expression {
  return evaluator(source, parse(source));
}

/** For `expect` and `until`: as well, a comparison with an absent field is false unless it is against `null`. */
export function compileCondition(source: string): (value: unknown) => boolean {
  let readsData = false;
  const guarded = rewrite(parse(source), (node) => {
    readsData ||= ['Field', 'Current', 'Root', 'Identity'].includes(node.type);
    return guardAbsence(node);
  });
  if (!readsData) throw invalid(source, 'it looks at no field, so it checks nothing.');

  if (guarded.type === 'MultiSelectHash' || guarded.type === 'MultiSelectList') {
    throw invalid(
      source,
      'it builds an object or a list, which always counts as true. Join conditions with &&.',
    );
  }

  const evaluate = evaluator(source, guarded);
  return (value) => isTruthy(evaluate(value));
}

/** The side of a top-level comparison that comes from the data, to show beside a failed expectation. */
export function comparedValue(source: string, value: unknown): { actual: unknown } | undefined {
  const node = parse(source);
  if (node.type !== 'Comparator') return undefined;
  return { actual: evaluator(source, node.left.type === 'Literal' ? node.right : node.left)(value) };
}

export function isTruthy(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length > 0;
  return value !== null && value !== undefined && value !== false && value !== '';
}

const invalid = (source: string, why: string): GabsError =>
  new GabsError('invalid_expression', `Bad JMESPath expression ${toJson(source.slice(0, 200))}: ${why}`, {
    expression: source.slice(0, 200),
  });

function parse(source: string): Node {
  if (source.length > MAX_LENGTH) throw invalid(source, `it is longer than ${MAX_LENGTH} characters.`);
  try {
    refuseSlips(source);
    refuseMisleadingOperands(source);
    return rewrite(compile(source), (node) => {
      if (node.type === 'Function' && !isRegistered(node.name))
        throw invalid(source, `there is no function ${node.name}().`);
      return node;
    });
  } catch (error) {
    if (error instanceof GabsError) throw error;
    const hint = "Compare with ==. Write text as 'text', and numbers, true, false and null in backticks.";
    throw invalid(source, `${messageOf(error)}. ${hint}`);
  }
}

/** The parser takes `a = b` for a variable binding, which is always truthy, and closes an open quote by itself. */
function refuseSlips(source: string): void {
  const unquoted = source.replace(/(['"`])(?:\\.|(?!\1)[^\\])*\1/gs, '0');
  if (/['"`]/.test(unquoted)) throw invalid(source, 'a quote is not closed. In YAML, " #" starts a comment.');
  if (/(?<![=!<>])=(?!=)/.test(unquoted.replace(/\$\w+\s*=(?!=)/g, '')))
    throw invalid(source, 'compare with ==, not =.');
  if (/^\s*&/.test(unquoted)) throw invalid(source, '& belongs only in the arguments of a function.');
}

/** JMESPath reads these as field names, which are absent, so `misspelt == true` would always hold. */
function refuseMisleadingOperands(source: string): void {
  const tokens = tokenize(source);
  const typeAt = (index: number, step: number): string => {
    let at = index + step;
    while (tokens[at]?.type === (step < 0 ? 'Lparen' : 'Rparen')) at += step;
    return tokens[at]?.type ?? '';
  };

  for (const [index, { type, value }] of tokens.entries()) {
    const [before, after] = [typeAt(index, -1), typeAt(index, 1)];
    if (!COMPARATORS.includes(before) && !COMPARATORS.includes(after)) continue;

    if (type === 'Number') {
      const digits = /^-?[\d.]+/.exec(source.slice(tokens[index]?.start))?.[0] ?? value;
      throw invalid(source, `a number needs backticks. Write \`${digits}\`.`);
    }
    if (before === 'Dot' || CONTINUATIONS.includes(after)) continue;
    if (type === 'QuotedIdentifier') {
      throw invalid(
        source,
        `"${value}" names a field. Write '${value}' for the text, or @."${value}" for the field.`,
      );
    }
    if (type === 'UnquotedIdentifier' && /^(true|false|null)$/i.test(String(value))) {
      throw invalid(
        source,
        `${value} names a field. Write \`${String(value).toLowerCase()}\`, in backticks.`,
      );
    }
  }
}

function rewrite(node: Node, change: (node: Node) => Node): Node {
  if (node.type === 'Literal') return node;

  const visit = (part: unknown): unknown =>
    Array.isArray(part) ? part.map(visit) : isObject(part) ? rewrite(part as unknown as Node, change) : part;
  return change(
    Object.fromEntries(Object.entries(node).map(([key, part]) => [key, visit(part)])) as unknown as Node,
  );
}

function guardAbsence(node: Node): Node {
  if (node.type !== 'Comparator') return node;
  if ([node.left, node.right].some((side) => side.type === 'Literal' && side.value === null)) return node;

  const both = (left: Node, right: Node): Node => ({ type: 'AndExpression', left, right });
  return both(both(presence(node.left), presence(node.right)), node);
}

function presence(operand: Node): Node {
  const has = (object: Node, name: string): Node => ({
    type: 'Function',
    name: 'has_field',
    children: [object, { type: 'Literal', value: name }],
  });

  if (operand.type === 'Field') return has({ type: 'Current' }, operand.name);
  if (operand.type === 'Subexpression' && operand.right.type === 'Field')
    return has(operand.left, operand.right.name);
  return { type: 'Comparator', name: 'NE', left: operand, right: { type: 'Literal', value: null } };
}

/** An agent sees a non-object under `value`, so an expression may address it that way too. */
function startsAtValue(node: Node): boolean {
  if (node.type === 'Field') return node.name === 'value';
  if (node.type === 'Function') return node.children.some(startsAtValue);
  if (node.type === 'MultiSelectHash') return node.children.some(({ value }) => startsAtValue(value));
  if (node.type === 'Flatten' || node.type === 'NotExpression') return startsAtValue(node.child);

  const branches = ['Comparator', 'AndExpression', 'OrExpression'].includes(node.type);
  return 'left' in node && (startsAtValue(node.left) || (branches && startsAtValue(node.right)));
}

function evaluator(source: string, node: Node): Expression {
  const wraps = startsAtValue(node);
  return (value) => {
    try {
      const result = TreeInterpreter.search(
        node,
        (wraps && !isObject(value) ? { value } : value) as JSONValue,
      );
      // A field named like one of Object's own members, such as `constructor`, is simply absent.
      return typeof result === 'function' ? null : (result ?? null);
    } catch (error) {
      throw invalid(source, `it does not fit this value (${messageOf(error)}).`).with({ atRunTime: true });
    }
  };
}
