import { keepStart } from '../cuts.ts';
import {
  isStackLine,
  isUsualError,
  LUANTI_PREFIX,
  PYTHON_TRACEBACK,
  placeIn,
  RUST_PANIC,
  withoutTimestamp,
} from './forms.ts';

export const LINE_BYTES = 1000;
export const STACK_LINES = 30;

/** One time that an error happened. */
export interface Occurrence {
  text: string;
  file?: string;
  line?: number;
  stack?: string;
}

interface Open {
  head: string;
  stack: string[];
  /** Python and Rust give the message after the first line. */
  message?: string;
  /** Already reported, so the rest of its stack is only passed over. */
  isReported?: boolean;
}

/** A logger's line, which the exception that it is about may follow. */
const LOGGED = /^\[|^ *(?:ERROR|SEVERE|FATAL|CRITICAL)\b|^Unhandled [eE]xception:$/;
const EXCEPTION = /^(?:[\w$]+\.)+[\w$]*(?:Exception|Error)\b/;

/** Finds the errors in one log's lines, each with the stack that follows it. */
export class ErrorParser {
  #open: Open | undefined;

  get isInError(): boolean {
    return this.#open !== undefined;
  }

  /** `matches` takes the place of the usual forms. */
  read(lines: string[], matches?: (line: string) => boolean): Occurrence[] {
    const found: Occurrence[] = [];
    for (const raw of lines) {
      const whole = keepStart(raw, LINE_BYTES);
      const line = withoutTimestamp(whole);
      if (this.#open && continues(this.#open, line, matches?.(whole) ?? false)) continue;

      found.push(...this.flush());
      this.#open = (matches ? matches(whole) : isUsualError(line)) ? { head: line, stack: [] } : undefined;
    }
    return found;
  }

  /** The error that the lines so far end in. Python writes its message last, so that is waited for unless `force`. */
  flush(force = true): Occurrence[] {
    const open = this.#open;
    if (!open || open.isReported || (!force && awaitsMessage(open))) return [];
    open.isReported = true;

    const { head, stack, message } = open;
    const isPython = PYTHON_TRACEBACK.test(head);
    const text = isPython ? (message ?? head) : [head, message].filter(Boolean).join(' ');
    // Python lists the innermost frame last, and here it comes first, as everywhere else.
    const frames = isPython ? stack.filter((line) => /^\s+File "/.test(line)).reverse() : stack;
    const kept = frames.slice(0, STACK_LINES).map((line) => line.trim());
    return [{ text: text.trim(), ...placeIn([head, ...kept]), stack: kept.join('\n') || undefined }];
  }
}

const awaitsMessage = ({ head, message }: Open): boolean =>
  message === undefined && (PYTHON_TRACEBACK.test(head) || (RUST_PANIC.test(head) && head.endsWith(':')));

/** Adds the line to the error if it belongs there. */
function continues(open: Open, line: string, isChosen: boolean): boolean {
  const { head, stack } = open;
  const inner = LUANTI_PREFIX.test(head) ? line.replace(LUANTI_PREFIX, '') : line;

  if (awaitsMessage(open) && !/^\s/.test(line)) {
    open.message = line;
    return true;
  }
  // Go leaves a line empty before its stack.
  if (line === '') return stack.length < 2 && /^(?:panic|fatal error): /.test(head);

  const isCause = stack.length === 0 && LOGGED.test(head) && EXCEPTION.test(line);
  if (!awaitsMessage(open) && !isCause && (isChosen || !isStackLine(inner))) return false;
  // Python's last frames matter most, and everyone else's first.
  if (stack.length >= 4 * STACK_LINES && awaitsMessage(open)) stack.shift();
  if (stack.length < 4 * STACK_LINES) stack.push(inner);
  return true;
}
