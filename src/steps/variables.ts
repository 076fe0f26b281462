import { GabsError } from '../base/errors.ts';
import { isObject, mapLeaves, toExactJson, toJson } from '../base/json.ts';
import { didYouMean } from '../base/suggest.ts';

/** `$${` is a literal `${`. An unclosed one is matched too, so that it can be refused. */
const REFERENCE = /\$\$\{|\$\{([^}]*)(\}?)/g;
const PATH = /^[A-Za-z_][\w-]*(\.[^.[\]\s]+|\[\d+\])*$/;
/** In an expression: 'text', `JSON`, "name", or a reference outside them all. */
const EXPRESSION_PARTS = /'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`|"(?:\\.|[^"\\])*"|\$?\$\{[^}]*\}/gs;

export type Lookup = (reference: string) => unknown;

export const rootOf = (reference: string): string => reference.split(/[.[]/, 1)[0] ?? '';

const textOf = (value: unknown): string => (typeof value === 'string' ? value : toExactJson(value));

function replaceReferences(text: string, replace: (reference: string, offset: number) => string): string {
  return text.replace(REFERENCE, (whole, reference: string | undefined, close: string, offset: number) => {
    if (reference === undefined) return '${';
    if (!close || !PATH.test(reference.trim())) {
      throw new GabsError(
        'invalid_argument',
        `${whole.slice(0, 60)} is not a reference such as \${name.field}. Write $\${ for a literal \${.`,
      );
    }
    return replace(reference.trim(), offset);
  });
}

/** Fills in every string of `value`. A reference that stands alone keeps its type. */
export function interpolate<T>(value: T, lookup: Lookup): T {
  return mapLeaves(value, (leaf) => {
    if (typeof leaf !== 'string' || !leaf.includes('${')) return leaf;

    let last: unknown;
    const text = replaceReferences(leaf, (reference) => {
      last = lookup(reference);
      return textOf(last);
    });
    return /^\$\{[^}]*\}$/.test(leaf) ? last : text;
  }) as T;
}

/** Fills in an expression so that a value stays a value, whatever quotes it holds. */
export function interpolateExpression(source: string, lookup: Lookup): string {
  if (!source.includes('${')) return source;
  const inJsonString = (value: unknown): string => toJson(textOf(value)).slice(1, -1);
  const asLiteral = (json: string): string => json.replaceAll('`', '\\u0060');

  return source.replace(EXPRESSION_PARTS, (part) =>
    replaceReferences(part, (reference, offset) => {
      const value = lookup(reference);
      if (part[0] === "'") return textOf(value).replace(/[\\']/g, '\\$&');
      if (part[0] === '"') return inJsonString(value);
      if (part[0] !== '`') return `\`${asLiteral(toExactJson(value))}\``;

      const quotesBefore = part.slice(0, offset).replace(/\\./g, '').split('"').length - 1;
      return asLiteral(quotesBefore % 2 === 1 ? inJsonString(value) : toExactJson(value));
    }),
  );
}

export function lookUp(saved: Map<string, unknown>, reference: string): unknown {
  const [root = '', ...keys] = reference.match(/[^.[\]]+/g) ?? [];
  if (!saved.has(root))
    throw new GabsError(
      'invalid_argument',
      `\${${reference}}: the step that saves "${root}" has not succeeded.`,
    );

  let value = saved.get(root);
  for (const key of keys) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) {
      const known = isObject(value) ? Object.keys(value).slice(0, 30) : [];
      const hint = didYouMean(key, known) || (known.length > 0 ? ` It has ${known.join(', ')}.` : '');
      throw new GabsError('invalid_argument', `\${${reference}}: the saved value has no "${key}".${hint}`);
    }
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}
