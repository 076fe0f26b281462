import { isObject } from '../base/json.ts';
import { mask } from '../base/secrets.ts';
import { isRefusal } from '../calls/refusal.ts';
import type { GameError } from '../logs/errors/tally.ts';
import type { ExitStatus } from '../os/platform.ts';
import type { Failure } from '../playtest/results.ts';
import { type Move, plainValue, purposeOf, valuesIn } from './move.ts';

export type Kind = 'crash' | 'hang' | 'exception' | 'error' | 'invariant';

export interface Symptom {
  kind: Kind;
  message: string;
  /** Of an error, as the game gave it. */
  text?: string;
  /** The same for every occurrence of one cause. */
  cause: string;
  /** Set when other causes would look the same, so that only the move tells them apart. */
  isVague?: boolean;
  /** Of a crash that came with an error: what it is if that error had no part in it. */
  bare?: Symptom;
  /** How many moves it took. */
  moves: number;
}

/** .NET says these of any fault. */
const SAYS_NOTHING = /target of an invocation|object reference not set/i;

/** A message without what differs each time: the move's own arguments, numbers and ids. */
function gist(text: string, move: Move | undefined): string {
  const given = valuesIn(move?.args ?? {})
    .map(plainValue)
    .filter((value): value is string => typeof value === 'string' && value.trim() !== '');
  const literal = (value: string): RegExp =>
    new RegExp(`(?<!\\w)${value.replace(/[^\w]/g, '\\$&')}(?!\\w)`, 'g');
  return given
    .reduce((rest, value) => rest.replace(literal(value), ''), text.split('\n', 1)[0] ?? '')
    .replace(/[\w-]*\d[\w.-]*|[^\p{L}]+/gu, '');
}

export function errorSymptom({ text, file, line }: GameError, moves: Move[]): Symptom {
  const place = file && line ? `${file}:${line}` : undefined;
  return {
    kind: 'error',
    message: mask(place && !text.includes(place) ? `${text} (${place})` : text),
    text: mask(text),
    cause: place ?? gist(text, moves.at(-1)),
    moves: moves.length,
  };
}

export interface Ending {
  failure: Failure;
  /** Present if the game ended by itself. */
  exit?: ExitStatus;
  /** The failing step's own result. */
  result?: unknown;
  /** The first new error that came with it, which is the same fault told another way. */
  error?: Symptom;
}

/** What ended a launch, if that was a fault of the game. A refusal is none, and neither is a clean quit. */
export function endingSymptom({ failure, exit, result, error }: Ending, moves: Move[]): Symptom | undefined {
  const { code, message, line } = failure;
  const about = { message, moves: moves.length };

  if (exit && !exit.exitCode && !exit.signal) return error;
  if (exit || code === 'connection_lost' || code === 'game_exited') {
    const bare: Symptom = {
      ...about,
      kind: 'crash',
      cause: `exit ${exit?.exitCode ?? exit?.signal}`,
      isVague: true,
    };
    return error
      ? { ...about, kind: 'crash', message: `${message} ${error.message}`, cause: error.cause, bare }
      : bare;
  }
  if (code === 'call_timed_out' && isObject(result) && result.advancing) return error;
  if (code === 'call_timed_out') return { ...about, kind: 'hang', cause: 'hang', isVague: true };
  if (code === 'expectation_failed' && message.startsWith('An invariant failed'))
    return {
      ...about,
      kind: 'invariant',
      message: message.replace(/ after step.*?\)| at the end/, ''),
      cause: `invariant ${line}`,
    };
  if (code === 'game_error' && !isRefusal(code, result)) {
    const said = message.replace(/ An exception in the mod .*/s, '');
    return {
      ...about,
      kind: 'exception',
      message: said,
      cause: gist(said, moves.at(-1)),
      isVague: SAYS_NOTHING.test(said),
    };
  }
  if (code === 'blocked_by_attention') return { ...about, kind: 'error', cause: gist(message, undefined) };
  return error;
}

/** What makes two findings one. */
export function identityOf({ kind, cause, isVague }: Symptom, last: Move | undefined): string {
  // A key and a click can press the same button, so an input does not tell crashes apart.
  const tellsApart = isVague && last && !(kind === 'crash' && last.role);
  return tellsApart ? `${cause} ${purposeOf(last)}` : cause;
}

/** What a scenario's `ignoreErrors` needs, so that only the error with this cause can fail it. */
export const otherErrors = (errors: Symptom[], own?: Symptom): string[] =>
  errors
    .filter(({ cause }) => cause !== own?.cause)
    .flatMap(({ text }) => (text && !own?.text?.includes(text) ? text : []));
