import { hasCode, messageOf } from '../base/errors.ts';
import { isObject } from '../base/json.ts';
import { OverBudget } from './expression/budget.ts';
import { assertChecksSomething, holds } from './expression/condition.ts';
import { evaluate } from './expression/interpreter.ts';
import { conjuncts, type Node, parse } from './expression/parse.ts';
import { comparedWithNull, type Findings, namesOnPath, Warnings } from './expression/warnings.ts';

export type Expression = (value: unknown) => unknown;

/** A condition with a flaw does not hold. */
export interface Verdict extends Findings {
  holds: boolean;
}

/** For `select`: plain JMESPath, less the spellings that do not mean what they seem to. */
export function compileSelection(source: string): Expression {
  const node = parse(source);
  return (value) => resultOf(source, node, rootFor(node, value));
}

/** For `expect` and `until`. docs/playtests.md has the rules. */
export function compileCondition(source: string): (value: unknown) => Verdict {
  const node = parse(source);
  assertChecksSomething(source, node);
  const mayBeAbsent = new Set(comparedWithNull(node).flatMap(namesOnPath));

  return (value) => {
    const [root, warnings] = [rootFor(node, value), new Warnings(mayBeAbsent)];
    return evaluate(source, root, { warnings, isCondition: true }, (evaluator) => {
      let [isMet, misfit]: [boolean, string?] = [false];
      try {
        isMet = holds(evaluator, node, root);
      } catch (error) {
        if (error instanceof OverBudget) throw error;
        misfit = `It does not fit this value (${messageOf(error)}).`;
      }
      const findings = warnings.findings(root, evaluator.evaluation.budget);
      const flaw = findings.flaw ?? (misfit ? { kind: 'misfit' as const, message: misfit } : undefined);
      return { ...findings, flaw, holds: isMet && !flaw };
    });
  };
}

/** What is doubtful in a `select` whose result is checked. With `expectsNull`, its own path may be absent. */
export function examineSelection(source: string, value: unknown, expectsNull: boolean): Findings {
  const node = parse(source);
  const meant = [...comparedWithNull(node), ...(expectsNull ? [node] : [])];
  const [root, warnings] = [rootFor(node, value), new Warnings(new Set(meant.flatMap(namesOnPath)))];
  return evaluate(source, root, { warnings }, (evaluator) => {
    evaluator.visit(node, root);
    return warnings.findings(root, evaluator.evaluation.budget);
  });
}

/** Whether a condition compares the whole value with `null`. */
export function expectsNull(source: string): boolean {
  return comparedWithNull(parse(source)).some(
    (node) => node.type === 'Current' || (node.type === 'Field' && node.name === 'value'),
  );
}

/** Of a condition that did not hold: the first part of `a && b` that did not, and what the data had there. */
export function explainFailure(source: string, value: unknown): { part?: string; actual?: unknown } {
  const root = rootFor(parse(source), value);
  const parts = conjuncts(source);
  try {
    const part = parts.find(
      (one) => !evaluate(one, root, { isCondition: true }, (evaluator) => holds(evaluator, parse(one), root)),
    );
    if (part === undefined) return {};

    const shown = dataSide(parse(part));
    return { part: parts.length > 1 ? part : undefined, actual: shown && resultOf(part, shown, root) };
  } catch (error) {
    if (!hasCode(error, 'invalid_expression')) throw error;
    return {};
  }
}

function dataSide(node: Node): Node | undefined {
  if (node.type === 'Comparator') return node.left.type === 'Literal' ? node.right : node.left;
  if (node.type === 'NotExpression') return dataSide(node.child);
  if (node.type === 'Function' && ['contains', 'starts_with', 'ends_with'].includes(node.name))
    return node.children.find(({ type }) => type !== 'Literal');
  return node.type === 'OrExpression' || node.type === 'AndExpression' ? undefined : node;
}

function resultOf(source: string, node: Node, root: unknown): unknown {
  return evaluate(source, root, {}, (evaluator) => {
    const result = evaluator.visit(node, root);
    evaluator.evaluation.budget.writeOut(result);
    return result;
  });
}

/** An agent sees a non-object under `value`, so an expression may address it that way too. */
const rootFor = (node: Node, value: unknown): unknown =>
  !isObject(value) && startsAtValue(node) ? { value: value ?? null } : value;

function startsAtValue(node: Node): boolean {
  if (node.type === 'Field') return node.name === 'value';
  if (node.type === 'Function') return node.children.some(startsAtValue);
  if (node.type === 'MultiSelectHash') return node.children.some(({ value }) => startsAtValue(value));
  if (node.type === 'Flatten' || node.type === 'NotExpression') return startsAtValue(node.child);

  const branches = ['Comparator', 'AndExpression', 'OrExpression'].includes(node.type);
  return 'left' in node && (startsAtValue(node.left) || (branches && startsAtValue(node.right)));
}
