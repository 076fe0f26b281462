// Turns the record of a launch into the steps that bring a frozen game through the same frames.

import { GabsError } from '../base/errors.ts';
import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { STEP_TOOL } from '../bridge/play/engine-tools.ts';
import { thingOf } from '../bridge/play/input/thing.ts';
import { type Act, actsOf, type Input } from './acts.ts';
import {
  argumentsOf,
  checksEvents,
  isLook,
  outcomeOf,
  placeStep,
  stepOf,
  testSteps,
  without,
} from './call-steps.ts';
import { type Mark, marksOf } from './fingerprints.ts';
import type { LaunchRecord } from './launch-record.ts';
import { sequencesOf, stillDown } from './recorded-inputs.ts';

const LONGEST_STEP = 216_000;
/** A step of more frames than this gets a timeout of its own, which allows for a slow game. */
const FRAMES_IN_USUAL_TIMEOUT = 600;
const SLOWEST_FRAMES_A_SECOND = 20;
/** A game that quits does so at the end of a frame, on input from that frame or the one before. */
const QUIT_FRAMES = 2;
const LONGEST_TAP = 30;

export interface History {
  steps: JsonObject[];
  /** Where they end. */
  frame: number;
  marks: Mark[];
}

/** The frames stand for these, and what the window tools did is in the journal as a person's input. */
const isImplied = ({ call }: Act): boolean => /^(time\/(freeze|resume)$|window\/)/.test(call?.tool ?? '');

/** Whether only the events themselves would repeat it. Those of a secret are not on record. */
function needsEvents({ call, asked, isMixed }: Act, isUnfit: boolean): boolean {
  if (!call) return asked !== 'code';
  return asked === 'plan' && Boolean(isMixed || isUnfit) && !toJson(call.step).includes('${env.');
}

/** Collects the steps, and runs the frames in which nothing happened. */
class StepWriter {
  readonly #steps: JsonObject[] = [];
  /** For each line of the journal that ends a step: that step's index. */
  readonly #ends = new Map<number, number>();
  #inputs: Input[] = [];
  #frame = 0;
  #secrets = 0;
  /** Whether a step has been put in since the last call. */
  isInterrupted = false;

  constructor(private readonly record: LaunchRecord) {}

  addInputs(inputs: Input[]): void {
    for (const input of inputs) this.#inputs.push(input);
  }

  addCall({ from, to, endLine }: Act, steps: () => JsonObject[]): void {
    this.#reach(from);
    this.#steps.push(...steps());
    if (endLine !== undefined) this.#ends.set(endLine, this.#steps.length - 1);
    this.#frame = Math.max(this.#frame, to);
    if (endLine !== undefined) this.isInterrupted = false;
  }

  finish(frame: number): History {
    this.#reach(frame, Number.POSITIVE_INFINITY);
    const marks = marksOf(this.record.lines, this.#ends).filter((mark) => mark.frame <= this.#frame);
    return { steps: this.#steps, frame: this.#frame, marks };
  }

  #reach(frame: number, inputsUpTo = frame): void {
    const isDue = (input: Input): boolean => input.frame + Number(input.late) <= inputsUpTo;
    const due = this.#inputs.filter(isDue).sort((a, b) => a.order - b.order);
    this.#inputs = this.#inputs.filter((input) => !isDue(input));
    const nextSecret = (): string => `\${env.GABS_SECRET_${++this.#secrets}}`;
    for (const { from, to, step } of sequencesOf(due, this.#frame, nextSecret)) {
      this.#idle(from);
      this.#add(step, to - from);
    }
    this.#idle(frame);
  }

  #idle(until: number): void {
    while (this.#frame < until) {
      const frames = Math.min(until - this.#frame, LONGEST_STEP);
      this.#add({ tool: STEP_TOOL, arguments: { frames } }, frames);
    }
  }

  #add(step: JsonObject, frames: number): void {
    const timeout =
      frames > FRAMES_IN_USUAL_TIMEOUT ? Math.ceil(frames / SLOWEST_FRAMES_A_SECOND) : undefined;
    this.#steps.push(without({ ...step, timeout }));
    this.#frame += frames;
    this.isInterrupted = true;
  }
}

function assertKnown({ call, asked, from }: Act): void {
  if (call || asked !== 'code') return;
  throw new GabsError(
    'unsupported',
    `A call at frame ${from} is not in the trace, so it cannot be repeated. If it is still running, wait for it; otherwise restart the game.`,
  );
}

/** The last frame of a launch that is safe to come back to: before the input on which it hung, crashed or quit. */
function lastSafeFrame({ ending }: LaunchRecord, acts: Act[]): { frame: number; isFatal: boolean } {
  const isStuck = acts.some(({ isOpen }) => isOpen);
  if (ending.how === 'closed' || (ending.how === 'running' && !isStuck))
    return { frame: ending.frame, isFatal: false };

  const frame = Math.max(0, ending.frame - (ending.how === 'quit' ? QUIT_FRAMES : 0));
  const inputs = acts.flatMap((act) => act.inputs).sort((a, b) => a.order - b.order);
  const released = new Set(
    inputs.flatMap(({ frame: at, event }) =>
      at >= frame && 'down' in event && !event.down ? thingOf(event) : [],
    ),
  );
  // A click acts as it ends, so to let go of it would be to make it.
  const taps = stillDown(inputs.filter((input) => input.frame < frame)).filter(
    (input) => released.has(thingOf(input.event)) && frame - input.frame <= LONGEST_TAP,
  );
  return { frame: Math.min(frame, ...taps.map((input) => input.frame)), isFatal: true };
}

function frameMeant(wanted: number, now: number): number {
  if (wanted <= now) return wanted < 0 ? Math.max(0, now + wanted) : wanted;
  throw new GabsError(
    'invalid_argument',
    `There is no frame ${wanted} to go back to: the game has played ${now}. Give a frame up to that, or true.`,
  );
}

/** The call with a fixed length, and with nothing that only measures. */
function exactStep(act: Act): JsonObject {
  const step = placeStep(act.call as NonNullable<Act['call']>);
  if (act.asked !== 'plan' || step.save) return step;
  if (act.call?.tool === STEP_TOOL) return { ...step, arguments: { frames: act.to - act.from } };
  return { ...step, arguments: without(argumentsOf(step), 'watch', 'film', 'look') };
}

/** To come back to the end of the record, or to the frame `wanted`, which counts from the end if it is negative. */
export function historyToPlace(record: LaunchRecord, wanted?: number): History {
  const acts = actsOf(record.lines, record.calls, record.ending.frame);
  const safe = lastSafeFrame(record, acts);
  const end = Math.min(
    safe.frame,
    wanted === undefined ? safe.frame : frameMeant(wanted, record.ending.frame),
  );
  const isFatal = safe.isFatal && end === safe.frame;
  const writer = new StepWriter(record);
  const [loose, whole] = [new Set<Input>(), new Set<Input>()];

  for (const act of acts) {
    const { call, asked, inputs, from, to, isOpen } = act;
    if (from > end) break;
    const isCut = isOpen || to > end || (isFatal && inputs.some(({ frame }) => frame >= end));
    const { save, arguments: args } = call ? stepOf(call) : ({} as JsonObject);
    const hasFailed = call?.failure !== undefined && !['unmet', 'misselected'].includes(outcomeOf(call));
    const isConditional = isObject(args) && args.until !== undefined && call?.tool !== STEP_TOOL && !save;

    if ((isCut && asked === 'plan') || needsEvents(act, hasFailed || isConditional)) {
      // What a whole call did in the last frame stays. Of a cut one, only what ended there does.
      const isIn = ({ frame, late, event }: Input): boolean =>
        frame < end || (frame === end && !late && !isFatal && (!isCut || ('down' in event && !event.down)));
      const kept = inputs.filter(isIn);
      writer.addInputs(kept);
      for (const input of kept) loose.add(input);
    } else if (!isCut && !isImplied(act)) {
      assertKnown(act);
      const doesAct =
        call && !isLook(call) && !isObject(stepOf(call).wait) && (asked !== undefined || !call.failure);
      if (doesAct || (save && !hasFailed)) writer.addCall(act, () => [exactStep(act)]);
      for (const input of inputs) whole.add(input);
    }
  }
  // Nobody would let go of what a person or a cut call was holding.
  const held = stillDown([...loose, ...whole].sort((a, b) => a.order - b.order));
  writer.addInputs(held.filter((input) => loose.has(input)).map((input) => releaseOf(input, end)));
  return writer.finish(end);
}

const releaseOf = ({ event }: Input, frame: number): Input =>
  ({ order: Number.MAX_SAFE_INTEGER, frame, late: false, event: { ...event, down: false } }) as Input;

/** A wait looks back to the last call, which is now a step that was put in. */
function lookingBack(step: JsonObject): JsonObject {
  const { wait } = step;
  return isObject(wait) && (wait.event || wait.log) ? { ...step, wait: { ...wait, cursor: 0 } } : step;
}

const withoutLook = (step: JsonObject): JsonObject =>
  step.expect || step.save || !isObject(step.arguments)
    ? step
    : { ...step, arguments: without(step.arguments, 'look', 'watch', 'film') };

/** For a test, which keeps the checks, and whatever broke the game. `toTheEnd` also runs the idle frames at the end. */
export function historyAsTest(record: LaunchRecord, toTheEnd: boolean): History {
  const { lines, calls, ending } = record;
  const acts = actsOf(lines, calls, ending.frame);
  const areEventsChecked = checksEvents(calls);
  const writer = new StepWriter(record);

  for (const act of acts.filter(({ from }) => from <= ending.frame)) {
    const { call, asked, inputs } = act;
    if (needsEvents(act, false)) {
      writer.addInputs(
        inputs.filter(({ frame, late }) => frame + Number(late) <= ending.frame || ending.how === 'crashed'),
      );
      continue;
    }
    assertKnown(act);
    const steps = call && !isImplied(act) ? testSteps(call, areEventsChecked) : [];
    const made = (): JsonObject[] =>
      steps.map((step) =>
        asked === 'plan' ? withoutLook(step) : writer.isInterrupted ? lookingBack(step) : step,
      );
    if (steps.length > 0) writer.addCall(act, made);
  }
  const hasCrashedByItself = ending.how === 'crashed' && !acts.some(({ isOpen, call }) => isOpen && call);
  return writer.finish(hasCrashedByItself ? ending.frame + QUIT_FRAMES : toTheEnd ? ending.frame : 0);
}
