import { cutText } from '../base/cut-text.ts';
import type { GabsError } from '../base/errors.ts';
import { toJson } from '../base/json.ts';
import { mask } from '../base/secrets.ts';
import { outputTail } from '../logs/files.ts';
import type { Session } from '../session/session.ts';
import { preview } from '../shape/cap.ts';
import type { LocatedStep } from '../steps/scenario.ts';
import type { GameEvent } from '../trace/event-log.ts';
import type { Failure, StepReport } from './results.ts';

// Everything in a report passes through here, where it is masked and then cut.

const LAST_EVENTS = 10;
const TAIL_BYTES = 3000;
const TITLE_CHARACTERS = 100;
/** Above the size of an excerpt, so that one is not cut again. */
const VALUE_BYTES = 3500;

export const brief = <T>(value: T, bytes?: number): T => preview(mask(value), bytes) as T;

export const briefEvents = (events: GameEvent[], bytes: number): GameEvent[] =>
  events.map((event) => ({ ...event, payload: brief(event.payload, bytes) }));

/** A step that has not run may hold a secret that is not yet known as one, so its arguments are left out. */
export function titleOf({ name, tool, wait, sleep, arguments: args }: LocatedStep, hasRun: boolean): string {
  const detail = hasRun && (wait ?? args) ? ` ${toJson(mask(wait ?? args))}` : '';
  const title = mask(name) ?? (sleep === undefined ? `${tool ?? 'wait'}${detail}` : `sleep ${sleep} s`);
  return title.length > TITLE_CHARACTERS ? `${cutText(title, TITLE_CHARACTERS)}…` : title;
}

/** Where in the scenario a failure arose. */
export interface Place {
  step?: LocatedStep;
  /** Of the step that has run last. What the game did in it may be found only afterwards. */
  report?: StepReport;
  /** Words that go before the message. */
  label?: string;
}

export function describeFailure(
  { code, message, details }: GabsError,
  { step, label = '' }: Place,
  { file, gameLine }: { file: string; gameLine: number },
  session: Session,
): Failure {
  return {
    code,
    message: mask(label + message),
    file,
    line: step ? (code === 'expectation_failed' ? step.expectLine : step.line) : gameLine,
    step: step && titleOf(step, true),
    expected: brief(details.expected, VALUE_BYTES),
    actual: brief(details.actual ?? details.lastSeen ?? details.attention ?? details.data, VALUE_BYTES),
    exitCode: details.exitCode,
    signal: details.signal,
    lastEvents: briefEvents(session.events.recent(LAST_EVENTS), 300),
    outputTail: session.isAttach ? undefined : mask(outputTail(session.home.folder, TAIL_BYTES)),
  };
}
