import type { TraceRecord } from '../trace/trace-format.ts';
import { describe } from './rows.ts';
import { searchTerms } from './search-terms.ts';

const UNSEARCHED = ['type', 'at', 'ms', 'pictures', 'step', 'cut', 'ran', 'pid', 'unwatched'];

function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return value.map(textOf).join(', ');
  return Object.entries(value)
    .map(([key, member]) => `${key}: ${textOf(member)}`)
    .join(', ');
}

/** Whether a record holds every word of the query, in any letter case. */
export function matcherOf(query: string): (record: TraceRecord) => boolean {
  const terms = searchTerms(query).map((term) => new RegExp(term, 'i'));
  return (record) => {
    const values = Object.entries(record).flatMap(([key, value]) =>
      UNSEARCHED.includes(key) ? [] : [value],
    );
    const text = textOf([describe(record)[0], values]);
    return terms.every((term) => term.test(text));
  };
}
