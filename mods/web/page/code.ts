// Runs the agent's code, and makes plain data of what it gives.

import { CODES, EVAL_NAME, Refusal, type Value } from '../protocol.ts';
import { scope } from './scope.ts';
import { type Foreign, real } from './state.ts';

const MOST_COMPILED = 100;
const MOST_PARTS = 10_000;
const DEEPEST = 24;
const LONGEST_TEXT = 1_000_000;

const compiled = new Map<string, () => unknown>();

export function failureOf(error: Foreign): Refusal {
  const line = new RegExp(`${EVAL_NAME}:(\\d+)`).exec(String(error?.stack))?.[1];
  return new Refusal(CODES.exception, `${line ? `Line ${line}: ` : ''}${error}`);
}

export function compile(code: string): () => unknown {
  const known = compiled.get(code);
  if (known) return known;

  const kind = /\bawait\b/.test(code) ? 'async function' : 'function';
  // All on the code's first line, so that a stack has its own numbers.
  const make = (body: string): Foreign =>
    real.evaluate(`(${kind} () { with (this) { ${body}\n} })\n//# sourceURL=${EVAL_NAME}`);
  let made: Foreign;
  try {
    made = make(`return (${code.replace(/;\s*$/, '')}\n)`);
  } catch {
    try {
      made = make(code);
    } catch (error) {
      throw new Refusal(CODES.badParams, String(error));
    }
  }

  const run = (): unknown => {
    try {
      return made.call(scope);
    } catch (error) {
      throw failureOf(error);
    }
  };
  if (compiled.size >= MOST_COMPILED) compiled.clear();
  compiled.set(code, run);
  return run;
}

function entriesOf(value: Foreign): Iterable<[unknown, unknown]> {
  if (value instanceof Map) return value;
  if (value instanceof DOMRectReadOnly) return Object.entries(value.toJSON());
  // Libraries keep a point or a text behind getters.
  const getters = ['x', 'y', 'z', 'text'].filter((key) => key in value && !Object.hasOwn(value, key));
  return [...getters, ...Object.keys(value)].map((key) => [key, value[key]]);
}

/** The parts near the top come first, so that a game's whole object graph does not crowd them out. */
export function plain(root: unknown, mostParts = MOST_PARTS, deepest = DEEPEST): Value {
  const result: Foreign = {};
  const queue: { holder: Foreign; key: string | number; value: Foreign; above: unknown[] }[] = [
    { holder: result, key: 'value', value: root, above: [] },
  ];

  for (const { holder, key, value, above } of queue) {
    const type = typeof value;
    if (type === 'string') {
      holder[key] = value.slice(0, LONGEST_TEXT);
      result.truncated ||= value.length > LONGEST_TEXT || undefined;
    } else if (value === null || value === undefined) holder[key] = null;
    else if (type === 'boolean' || (type === 'number' && Number.isFinite(value))) holder[key] = value;
    else if (type === 'function') holder[key] = `<function ${value.name}>`;
    else if (type !== 'object' || value instanceof Error || value instanceof Date)
      holder[key] = String(value);
    else if (value.window === value || typeof value.nodeName === 'string')
      holder[key] = `<${value.nodeName?.toLowerCase() ?? 'window'}${value.id ? `#${value.id}` : ''}>`;
    else if (above.includes(value)) holder[key] = '<circular>';
    else if (above.length >= deepest || queue.length >= mostParts) {
      holder[key] = `<${value.constructor?.name ?? 'object'}>`;
      result.truncated = true;
    } else {
      const isList =
        Array.isArray(value) || value instanceof Set || (Symbol.iterator in value && 'length' in value);
      holder[key] = isList ? [] : Object.create(null);
      const path = [...above, value];
      let index = 0;
      for (const item of isList ? value : entriesOf(value)) {
        result.truncated ||= queue.length >= mostParts || undefined;
        if (queue.length >= mostParts) break;
        queue.push({
          holder: holder[key],
          key: isList ? index++ : String(item[0]),
          value: isList ? item : item[1],
          above: path,
        });
      }
    }
  }
  return result;
}
