import { tokenize } from '@jmespath-community/jmespath';
import { GabsError } from '../../base/errors.ts';
import { toJson } from '../../base/json.ts';

// Spellings that JMESPath accepts, but that never mean what their writer meant.

const COMPARATORS = ['EQ', 'NE', 'GT', 'LT', 'GTE', 'LTE'];
/** After one of these a name is part of a longer path, not a whole operand. */
const CONTINUATIONS = ['Dot', 'Lbracket', 'Filter', 'Flatten'];

export const invalid = (source: string, why: string): GabsError =>
  new GabsError('invalid_expression', `Bad JMESPath expression ${toJson(source.slice(0, 200))}: ${why}`, {
    expression: source.slice(0, 200),
  });

/** The parser takes `a = b` for a variable binding, which is always truthy, and closes an open quote by itself. */
export function refuseSlips(source: string): void {
  const unquoted = source.replace(/(['"`])(?:\\.|(?!\1)[^\\])*\1/gs, '0');
  if (/['"`]/.test(unquoted)) throw invalid(source, 'a quote is not closed. In YAML, " #" starts a comment.');
  if (/(?<![=!<>])=(?!=)/.test(unquoted.replace(/\$\w+\s*=(?!=)/g, '')))
    throw invalid(source, 'compare with ==, not =.');
  if (/^\s*&/.test(unquoted)) throw invalid(source, '& belongs only in the arguments of a function.');
}

/** JMESPath reads these as field names, which are absent, so `misspelt == true` would always hold. */
export function refuseMisleadingOperands(source: string): void {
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
