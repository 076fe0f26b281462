import { isObject, type JsonObject } from '../base/json.ts';
import { maskText } from '../base/secrets.ts';
import { type Action, type Move, mapValues, plainValue, Reference, referencesIn, valuesIn } from './move.ts';
import type { Random } from './random.ts';

const MAX_VALUES = 2000;
const VALUES_PER_RESULT = 200;
const LONGEST_TEXT = 100;
/** A draw is among this many of the latest values. */
const RECENT = [1, 4, MAX_VALUES];
/** Stands for a read of the state that is not among the moves yet. */
const FROM_STATE = -1;

interface Seen {
  /** The words of its key, the key above, and the tool that gave it. */
  words: string[];
  key: string;
  value: unknown;
  /** Absent for an argument that a move made up. */
  reference?: Reference;
}

const wordsOf = (name: string): string[] =>
  (
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  ).map((word) => word.replace(/(?<=..)s$/, ''));

function* leavesOf(
  value: unknown,
  path: string,
  keys: string[],
): Generator<{ value: unknown; path: string; keys: string[] }> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.slice(0, 20).entries())
      yield* leavesOf(item, `${path}[${index}]`, keys);
  } else if (isObject(value)) {
    for (const [key, item] of Object.entries(value))
      if (/^[^.[\]\s{}]+$/.test(key)) yield* leavesOf(item, `${path}.${key}`, [...keys.slice(-1), key]);
  } else if (
    typeof value === 'string'
      ? value.length <= LONGEST_TEXT && maskText(value) === value
      : typeof value !== 'boolean' && value !== null
  ) {
    yield { value, path, keys };
  }
}

/** The moves that make an action: itself, after a read of the state if it takes a value from there. */
export function movesFor(action: Action, nextId: () => number): Move[] {
  if (!referencesIn(action).some(({ from }) => from === FROM_STATE)) return [{ ...action, id: nextId() }];
  const id = nextId();
  const anchor = (leaf: unknown): unknown =>
    leaf instanceof Reference && leaf.from === FROM_STATE ? new Reference(id, leaf.path, leaf.value) : leaf;
  return [
    { id, tool: 'games_state', args: { preset: 'full' } },
    { ...action, id: nextId(), args: mapValues(action.args, anchor) as JsonObject },
  ];
}

/** The values that one launch has shown, so that an id which one tool returned can reach the next. */
export class SeenValues {
  #fromMoves: Seen[] = [];
  #fromState: Seen[] = [];

  addMove({ id, tool, args }: Move, result: unknown): void {
    // What a move was given comes last, so the next one is likely to be about the same thing.
    const given = Object.entries(args).flatMap(([key, value]) =>
      valuesIn(value).map((leaf) => ({
        words: wordsOf(key),
        key,
        value: plainValue(leaf),
        reference: leaf instanceof Reference ? leaf : undefined,
      })),
    );
    this.#fromMoves = [...this.#fromMoves, ...this.#read(result, id, wordsOf(tool)), ...given].slice(
      -MAX_VALUES,
    );
  }

  setState(state: unknown): void {
    this.#fromState = this.#read(state, FROM_STATE, []);
  }

  /** A value for the argument `name`, of which `fits` approves. With `anyName`, also one that was seen under another. */
  draw(name: string, fits: (value: unknown) => boolean, anyName: boolean, random: Random): unknown {
    const wanted = wordsOf(name);
    const fitting = [...this.#fromState, ...this.#fromMoves].filter(({ value }) => fits(value));
    const isId = ({ key }: Seen): boolean =>
      ['id', 'uid', 'uuid', 'guid', 'handle', 'key', 'name'].includes(wordsOf(key).at(-1) ?? '');
    const pools = [
      fitting.filter(({ words }) => wanted.every((word) => words.includes(word))),
      fitting.filter(isId),
      anyName ? fitting : [],
    ];
    const pool = pools.find(({ length }) => length > 0);
    if (!pool) return undefined;

    const { value, reference } = random.pick(pool.slice(-random.pick(RECENT)));
    if (!reference) return value;
    // Where a value first appeared is most likely where it was made, and a sequence needs that move anyway.
    const isUnique = typeof value === 'string' || isId({ words: [], key: reference.path, value });
    return (
      (isUnique &&
        this.#fromMoves.find((seen) => seen.value === value && seen.reference && pool.includes(seen))
          ?.reference) ||
      reference
    );
  }

  #read(result: unknown, from: number, toolWords: string[]): Seen[] {
    const found: Seen[] = [];
    for (const { value, path, keys } of leavesOf(result, '', [])) {
      const words = [...toolWords, ...keys.flatMap(wordsOf)];
      if (
        found.push({ words, key: keys.at(-1) ?? 'id', value, reference: new Reference(from, path, value) }) >=
        VALUES_PER_RESULT
      )
        break;
    }
    return found;
  }
}
