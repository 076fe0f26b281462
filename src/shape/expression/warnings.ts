import { isObject, type JsonObject } from '../../base/json.ts';
import type { Budget } from './budget.ts';
import { isNearMiss, peersOf } from './near-miss.ts';
import { isNull, type Node, nodesOf } from './parse.ts';
import { asNumbers, typeOf } from './values.ts';

type Field = Extract<Node, { type: 'Field' }>;
type Comparison = Extract<Node, { type: 'Comparator' }>;

/** Why an answer cannot be trusted. */
export type Flaw = { message: string } & ({ kind: 'misspelt'; field: string } | { kind: 'types' | 'misfit' });

export interface Findings {
  flaw?: Flaw;
  /** The fields that were looked for and are nowhere, though nothing like them is there either. */
  absent: string[];
  /** The fields that were found. */
  present: string[];
  warnings: string[];
}

const SIGNS = { EQ: '==', NE: '!=', LT: '<', LTE: '<=', GT: '>', GTE: '>=' };

const withArticle = (value: unknown): string =>
  typeOf(value).replace(/^[ao]?/, (vowel) => (vowel ? `an ${vowel}` : 'a '));

/** The names along `a.b[0].c`, but not those in its filters. */
export function namesOnPath(node: Node): string[] {
  if (node.type === 'Field') return [node.name];
  if (node.type === 'FilterProjection' || node.type === 'Projection') return namesOnPath(node.left);
  return node.type === 'Subexpression' || node.type === 'IndexExpression' || node.type === 'Pipe'
    ? [node.left, node.right].flatMap(namesOnPath)
    : [];
}

/** What an expression compares with `null`, which is how it says that a field may be absent. */
export function comparedWithNull(root: Node): Node[] {
  return nodesOf(root).flatMap((node) => {
    if (node.type !== 'Comparator') return [];
    return isNull(node.right) ? node.left : isNull(node.left) ? node.right : [];
  });
}

/** Watches one evaluation for signs that the expression does not check what its writer thinks. */
export class Warnings {
  readonly #fields = new Map<Field, { isFound: boolean; isNeeded: boolean; lackedBy?: JsonObject }>();
  /** For each comparison, the types that it could not compare; `undefined` once it has compared any. */
  readonly #mismatches = new Map<Comparison, string | undefined>();
  #alwaysUnequal: string | undefined;
  #isAside = false;

  constructor(private readonly mayBeAbsent: ReadonlySet<string>) {}

  read(field: Field, owner: unknown, isFound: boolean): void {
    const seen = this.#fields.get(field) ?? { isFound, isNeeded: false };
    this.#fields.set(field, seen);
    seen.isFound ||= isFound;
    seen.isNeeded ||= !this.#isAside;
    if (!isFound && isObject(owner)) seen.lackedBy ??= owner;
  }

  compared(node: Comparison, a: unknown, b: unknown): void {
    if (this.#isAside || a === null || b === null) return;
    const isOrder = node.name !== 'EQ' && node.name !== 'NE';
    if (asNumbers(a, b) || (!isOrder && typeOf(a) === typeOf(b))) {
      this.#mismatches.set(node, undefined);
      return;
    }
    const types = `${SIGNS[node.name]} compares ${withArticle(a)} with ${withArticle(b)}`;
    if (node.name === 'NE') this.#alwaysUnequal ??= types;
    else if (!this.#mismatches.has(node)) this.#mismatches.set(node, types);
  }

  /** In `work`, only misspelt fields count. */
  aside(work: () => void): void {
    const was = this.#isAside;
    this.#isAside = true;
    work();
    this.#isAside = was;
  }

  findings(root: unknown, budget: Budget): Findings {
    const flaws: Flaw[] = [];
    const [absent, present] = [new Set<string>(), new Set<string>()];

    for (const [{ name }, { isFound, isNeeded, lackedBy }] of this.#fields) {
      const isMeant = isFound || this.mayBeAbsent.has(name);
      const peers = lackedBy && !isMeant ? peersOf(lackedBy, root, budget) : [];
      if (isMeant || peers.some((peer) => peer[name] !== undefined && Object.hasOwn(peer, name))) {
        present.add(name);
        continue;
      }
      const real = [...new Set(peers.flatMap(Object.keys))].find((key) => isNearMiss(name, key));
      if (real)
        flaws.push({
          kind: 'misspelt',
          field: name,
          message: `There is no field "${name}", but there is "${real}".`,
        });
      else if (isNeeded) absent.add(name);
    }

    const warnings = [...absent].map(
      (name) => `There is no field "${name}". If that is meant, compare it with \`null\`.`,
    );
    if (this.#alwaysUnequal)
      flaws.push({ kind: 'types', message: `${this.#alwaysUnequal}, which always differ.` });
    for (const [{ name }, types] of this.#mismatches) {
      if (types && name === 'EQ') warnings.push(`${types}, which are never equal.`);
      else if (types) flaws.push({ kind: 'types', message: `${types}, but only numbers have an order.` });
    }
    return { flaw: flaws[0], absent: [...absent], present: [...present], warnings };
  }
}
