import { type JSONValue, TreeInterpreter } from '@jmespath-community/jmespath';
import { messageOf } from '../../base/errors.ts';
import { isObject } from '../../base/json.ts';
import { Budget, OverBudget } from './budget.ts';
import { callFunction } from './functions.ts';
import { isNull, type Node } from './parse.ts';
import { invalid } from './slips.ts';
import { areEqual, asNumbers, compareNumbers, exactArithmetic, isTruthy } from './values.ts';
import type { Warnings } from './warnings.ts';

type NodeOf<Type> = Extract<Node, { type: Type }>;

const Library = TreeInterpreter.constructor as new () => typeof TreeInterpreter;
const ABSENT = Symbol('absent');
const literal = (value: unknown): Node => ({
  type: 'Literal',
  value: (typeof value === 'bigint' ? Number(value) : value) as JSONValue,
});

export interface Evaluation {
  budget: Budget;
  /** Collects what makes the answer doubtful. */
  warnings?: Warnings;
  /** A comparison with an absent field is false, unless it is with `null`. */
  isCondition?: boolean;
}

/** The library's interpreter, with exact integers, a bound on its work, and an eye on absent fields. */
class Interpreter extends Library {
  evaluation: Evaluation = { budget: new Budget(null) };

  override withScope(scope: Record<string, JSONValue>): Interpreter {
    const inner: Interpreter = Object.setPrototypeOf(super.withScope(scope), Interpreter.prototype);
    inner.evaluation = this.evaluation;
    return inner;
  }

  override visit(node: Node, value: unknown): JSONValue {
    this.evaluation.budget.step();
    return (this.compute(node, value as JSONValue) ?? null) as JSONValue;
  }

  private compute(node: Node, value: JSONValue): unknown {
    const { budget, warnings } = this.evaluation;
    switch (node.type) {
      case 'Field': {
        const found = this.field(node, value);
        return found === ABSENT ? null : found;
      }
      case 'Comparator':
        return this.compare(node, value);
      case 'AndExpression':
      case 'OrExpression': {
        const left = this.visit(node.left, value);
        if (isTruthy(left) === (node.type === 'AndExpression')) return this.visit(node.right, value);
        this.proofread(node.right, value);
        return left;
      }
      case 'Ternary': {
        const isMet = isTruthy(this.visit(node.condition, value));
        this.proofread(isMet ? node.falseExpr : node.trueExpr, value);
        return this.visit(isMet ? node.trueExpr : node.falseExpr, value);
      }
      case 'FilterProjection': {
        const kept = super.visit(node, value);
        if (warnings && !isTruthy(kept) && node.right.type !== 'Identity')
          this.proofread({ type: 'Projection', left: node.left, right: node.right }, value);
        return kept;
      }
      case 'Flatten': {
        const list = this.visit(node.child, value);
        if (!Array.isArray(list)) return null;
        budget.build(
          8 * list.reduce<number>((sum, item) => sum + (Array.isArray(item) ? item.length : 1), 0),
        );
        return list.flat();
      }
      case 'Arithmetic': {
        const [a, b] = [this.visit(node.left, value), this.visit(node.right, value)];
        return (
          exactArithmetic(node.operator, a, b) ??
          super.visit({ ...node, left: literal(a), right: literal(b) }, value)
        );
      }
      case 'Unary': {
        const operand = this.visit(node.operand, value);
        return (
          exactArithmetic(node.operator, 0, operand) ??
          super.visit({ ...node, operand: literal(operand) }, value)
        );
      }
      case 'Function': {
        const args = node.children.map((child) => this.visit(child, value));
        const apply = (reference: unknown, item: unknown): unknown => this.visit(reference as Node, item);
        return callFunction(node.name, { args, budget, apply }, (given) =>
          this.runtime.callFunction(node.name, given as JSONValue[]),
        );
      }
      default:
        return super.visit(node, value);
    }
  }

  private field(node: NodeOf<'Field'>, owner: unknown): unknown {
    const found = isObject(owner) && Object.hasOwn(owner, node.name) ? owner[node.name] : undefined;
    this.evaluation.warnings?.read(node, owner, found !== undefined);
    return found === undefined ? ABSENT : found;
  }

  /** Tells a field that holds null from one that is not there. */
  private operand(node: Node, value: unknown): unknown {
    if (node.type === 'Field') return this.field(node, value);
    if (node.type !== 'Subexpression' || node.right.type !== 'Field')
      return this.visit(node, value) ?? ABSENT;
    const owner = this.visit(node.left, value);
    return owner === null ? ABSENT : this.field(node.right, owner);
  }

  private compare(node: NodeOf<'Comparator'>, value: unknown): boolean | null {
    const { budget, warnings, isCondition } = this.evaluation;
    let [a, b] = [this.operand(node.left, value), this.operand(node.right, value)];
    if (a === ABSENT || b === ABSENT) {
      if (isCondition && !isNull(node.left) && !isNull(node.right)) return false;
      [a, b] = [a === ABSENT ? null : a, b === ABSENT ? null : b];
    }
    warnings?.compared(node, a, b);
    if (node.name === 'EQ' || node.name === 'NE')
      return areEqual(a, b, () => budget.step()) === (node.name === 'EQ');

    const numbers = asNumbers(a, b);
    if (!numbers) return null;
    const order = compareNumbers(...numbers);
    return order === 0 ? node.name.endsWith('E') : node.name.startsWith(order < 0 ? 'L' : 'G');
  }

  /** Runs a part that the answer does not need, only to find the misspelt fields in it. */
  proofread(node: Node, value: unknown): void {
    this.evaluation.warnings?.aside(() => {
      try {
        this.visit(node, value);
      } catch (error) {
        if (error instanceof OverBudget) throw error;
      }
    });
  }
}

const interpreter = new Interpreter();

export type Evaluator = Pick<Interpreter, 'visit' | 'proofread' | 'evaluation'>;

/** Runs `work` with `$` bound to `root`. Whatever goes wrong in it is an `invalid_expression`. */
export function evaluate<T>(
  source: string,
  root: unknown,
  options: Omit<Evaluation, 'budget'>,
  work: (evaluator: Evaluator) => T,
): T {
  interpreter.evaluation = { ...options, budget: new Budget(root) };
  try {
    interpreter.search({ type: 'Current' }, root as JSONValue);
    return work(interpreter);
  } catch (error) {
    if (error instanceof OverBudget)
      throw invalid(source, `${error.message}. Select less, and keep $ out of projections.`);
    throw invalid(source, `it does not fit this value (${messageOf(error)}).`).with({ atRunTime: true });
  } finally {
    // Or the last value would be held until the next.
    interpreter.evaluation = { budget: new Budget(null) };
    interpreter.search({ type: 'Current' }, null);
  }
}
