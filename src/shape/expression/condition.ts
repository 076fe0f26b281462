import type { Evaluator } from './interpreter.ts';
import { type Node, nodesOf } from './parse.ts';
import { invalid } from './slips.ts';
import { isTruthy } from './values.ts';

// What it takes for a condition to hold, which is more than for JMESPath to call it true.

const JOINS = ['AndExpression', 'OrExpression', 'NotExpression'];

/** The parts whose truth is the condition's own: what its &&, || and ! join. */
function ownOperands(node: Node): Node[] {
  if (node.type === 'AndExpression' || node.type === 'OrExpression')
    return [node.left, node.right].flatMap(ownOperands);
  if (node.type === 'NotExpression') return ownOperands(node.child);
  if (node.type === 'LetExpression') return ownOperands(node.expression);
  return node.type === 'Pipe' || node.type === 'Subexpression' ? ownOperands(node.right) : [node];
}

/** Refuses a condition that would come out the same whatever the game does. */
export function assertChecksSomething(source: string, root: Node): void {
  const nodes = nodesOf(root);
  if (!nodes.some(({ type }) => ['Field', 'Current', 'Root', 'Identity'].includes(type)))
    throw invalid(source, 'it looks at no field, so it checks nothing.');

  const filters = nodes.flatMap((node) => (node.type === 'FilterProjection' ? node.condition : []));
  const operands = [root, ...filters].flatMap(ownOperands);
  // Elsewhere `name || 'nobody'` gives a default, but a literal on the left hides what follows it.
  const hiding = nodes.flatMap((node) => (node.type === 'OrExpression' ? node.left : []));
  if ([...operands, ...hiding].some(({ type }) => type === 'Literal')) {
    throw invalid(
      source,
      "a literal by itself is always true or always false. Repeat the comparison, as in a == 'x' || a == 'y'.",
    );
  }
  if (operands.some(({ type }) => type === 'MultiSelectHash' || type === 'MultiSelectList')) {
    throw invalid(
      source,
      'it builds an object or a list, which always counts as true. Join conditions with &&.',
    );
  }
}

export function holds(evaluator: Evaluator, node: Node, value: unknown): boolean {
  if (node.type === 'Pipe') return holds(evaluator, node.right, evaluator.visit(node.left, value));
  if (node.type === 'AndExpression' || node.type === 'OrExpression') {
    const left = holds(evaluator, node.left, value);
    if (left === (node.type === 'AndExpression')) return holds(evaluator, node.right, value);
    evaluator.proofread(node.right, value);
    return left;
  }
  if (node.type === 'NotExpression') {
    if (JOINS.includes(node.child.type)) return !holds(evaluator, node.child, value);
    // `!units[*].dead` must not hold just because some unit lives, so a list counts only when it is empty.
    const negated = evaluator.visit(node.child, value);
    return !isTruthy(negated) || negated === 0;
  }

  const hasFalse = (part: unknown): boolean => {
    evaluator.evaluation.budget.step();
    return part === false || (Array.isArray(part) && part.some(hasFalse));
  };
  const result = evaluator.visit(node, value);
  return isTruthy(result) && result !== 0 && !hasFalse(result);
}
