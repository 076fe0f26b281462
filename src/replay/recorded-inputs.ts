// Writes events as the steps that give them again. src/bridge/play/input/recorded.ts reads them.

import type { JsonObject } from '../base/json.ts';
import { asStepText } from '../base/step-text.ts';
import { textOf } from '../bridge/play/input/keyboard.ts';
import { isKey } from '../bridge/play/input/keys.ts';
import { NOTHING, type RecordedInput } from '../bridge/play/input/recorded.ts';
import { thingOf } from '../bridge/play/input/thing.ts';
import type { Input } from './acts.ts';
import type { JournalEvent } from './journal.ts';

/** This many frames with nothing down are a step of their own. */
const IDLE_FRAMES = 30;
const LONGEST_PAUSE_IN_A_SERIES = 10;
const LONGEST_SERIES = 60;
const MOST_ENTRIES = 400;
const MOST_FRAMES = 36_000;

type Entry = Partial<RecordedInput> & { at: number };
type SeriesKey = 'points' | 'turns' | 'values';

export interface Sequence {
  from: number;
  to: number;
  step: JsonObject;
}

const isMomentary = ({ type }: JournalEvent): boolean => type === 'text' || type === 'wheel';

/** The inputs whose things are still down at the end. */
export function stillDown(inputs: Input[]): Input[] {
  const down = new Map<string, Input>();
  for (const input of inputs) {
    if (!('down' in input.event) || isMomentary(input.event)) continue;
    if (input.event.down) down.set(thingOf(input.event), input);
    else down.delete(thingOf(input.event));
  }
  return [...down.values()];
}

/** Without what the game cannot tell from nothing, and keys that have no name. */
function thinned(inputs: Input[]): Input[] {
  let isNextUnheard = false;
  const matters = ({ event }: Input): boolean => {
    const isSkipped = event.type === 'move' && event.unheard && isNextUnheard;
    if (['move', 'motion', 'button', 'wheel'].includes(event.type))
      isNextUnheard = event.type === 'move' && event.unheard === true;
    if (event.type === 'key') return isKey(event.key);
    return !isSkipped && !(isMomentary(event) && 'down' in event && !event.down);
  };
  return inputs.toReversed().filter(matters).reverse();
}

/** How an entry names what the event presses. */
function pressed(event: JournalEvent): Partial<RecordedInput> {
  switch (event.type) {
    case 'key': {
      const { key, text = '', physical, down } = event;
      const isUsual = !down || text === (textOf(key, false) ?? '');
      return {
        key,
        types: isUsual ? undefined : text,
        physical: isKey(physical ?? '') ? physical : undefined,
      };
    }
    case 'button':
      return { button: event.button, clicks: event.clicks > 1 ? event.clicks : undefined };
    case 'pad':
      return { button: event.button, device: event.device || undefined };
    case 'action':
      return { action: asStepText(event.action), strength: event.strength < 1 ? event.strength : undefined };
    case 'touch':
      return { finger: event.finger, x: event.x, y: event.y };
    default:
      return {};
  }
}

/** One `input/sequence`. Within a frame its events come in the order of its entries, which must be their own. */
class SequenceWriter {
  readonly entries: Entry[] = [];
  /** By thing: the entry that a later event may continue, and the frame of its last event. */
  readonly #open = new Map<string, { index: number; at: number }>();
  #latest = { index: -1, at: 0 };

  constructor(
    readonly from: number,
    readonly isLate: boolean,
    private readonly nextSecret: () => string,
  ) {}

  get lastFrame(): number {
    return this.from + this.#latest.at;
  }

  add({ frame, event }: Input): void {
    const at = frame - this.from;
    const thing = thingOf(event);
    if (event.type === 'move') this.#series(thing, at, 'points', `${event.x},${event.y}`);
    else if (event.type === 'motion') this.#series(thing, at, 'turns', `${event.dx},${event.dy}`);
    else if (event.type === 'axis') {
      const { axis, device, down, value } = event;
      this.#series(thing, at, 'values', String(down ? value : 0), { axis, device: device || undefined });
    } else if (event.type === 'wheel') this.#begin(thing, { at, wheel: event.notches });
    else if (event.type === 'text') this.#begin(thing, { at, tool: 'type', text: asStepText(event.text) });
    else if (event.type === 'secret')
      this.#begin(thing, { at, tool: 'type', text: this.nextSecret(), secret: true });
    else if (event.down)
      this.#begin(thing, { at, ...pressed(event), ...this.#placeOf(event, at), state: 'down' });
    else this.#release(thing, at, event);
  }

  #begin(thing: string, entry: Entry): void {
    this.#latest = { index: this.entries.push(entry) - 1, at: entry.at };
    this.#open.set(thing, this.#latest);
  }

  /** The thing's entry, if an event in this frame may be added to it. */
  #continue(thing: string, at: number, fits: (entry: Entry, pause: number) => boolean): Entry | undefined {
    const { index = -1, at: last = at } = this.#open.get(thing) ?? {};
    const entry = this.entries[index];
    const isInOrder = last < at && (this.#latest.at < at || this.#latest.index < index);
    if (!entry || !isInOrder || !fits(entry, at - last - 1)) return undefined;
    this.#latest = { index, at };
    this.#open.set(thing, this.#latest);
    return entry;
  }

  #series(thing: string, at: number, key: SeriesKey, word: string, more: Partial<RecordedInput> = {}): void {
    const pause = at - (this.#open.get(thing)?.at ?? at) - 1;
    const fits = (entry: Entry, frames: number): boolean =>
      frames <= LONGEST_PAUSE_IN_A_SERIES && at - entry.at < LONGEST_SERIES;
    const entry = this.#continue(thing, at, fits);
    if (entry) entry[key] += `${` ${NOTHING}`.repeat(pause)} ${word}`;
    else this.#begin(thing, { at, ...more, [key]: word });
  }

  /** A move that only leads to a press becomes the place of that press. */
  #placeOf({ type }: JournalEvent, at: number): Partial<RecordedInput> {
    const last = this.entries.at(-1);
    if (type !== 'button' || last?.at !== at || !last.points) return {};
    this.entries.pop();
    this.#open.delete(thingOf({ type: 'move' }));
    const [x, y] = last.points.split(',').map(Number);
    return { x, y };
  }

  #release(thing: string, at: number, event: JournalEvent): void {
    const press =
      event.type === 'touch' ? undefined : this.#continue(thing, at, ({ state }) => state === 'down');
    if (press) Object.assign(press, { state: undefined, frames: at - press.at });
    else this.#begin(thing, { at, ...pressed(event), state: 'up' });
  }

  finish(): Sequence {
    const inputs = this.entries.map((entry) =>
      Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined)),
    );
    const step = {
      tool: 'input/sequence',
      arguments: { recorded: this.isLate ? 'mid-frame' : true, inputs },
    };
    return { from: this.from, to: this.lastFrame + Number(this.isLate), step };
  }
}

/** `now` is the frame that the steps before these have reached. `nextSecret` gives a reference for a password. */
export function sequencesOf(inputs: Input[], now: number, nextSecret: () => string): Sequence[] {
  const sequences: Sequence[] = [];
  const down = new Set<string>();
  let writer: SequenceWriter | undefined;

  for (const given of thinned(inputs)) {
    const input = { ...given, frame: Math.max(given.frame, now) };
    const { frame, late, event } = input;
    if (writer) {
      const isIdle = down.size === 0 && frame - writer.lastFrame >= IDLE_FRAMES;
      const isFull = writer.entries.length >= MOST_ENTRIES || frame - writer.from > MOST_FRAMES;
      // Late events of one frame cannot be parted, since their sequence runs that frame.
      if (late !== writer.isLate || isIdle || (isFull && frame > writer.lastFrame)) {
        sequences.push(writer.finish());
        writer = undefined;
      }
    }
    const reached = sequences.at(-1)?.to ?? now;
    writer ??= new SequenceWriter(frame - reached < IDLE_FRAMES ? reached : frame, late, nextSecret);
    writer.add({ ...input, frame: Math.max(frame, reached) });
    if ('down' in event && !isMomentary(event)) down[event.down ? 'add' : 'delete'](thingOf(event));
  }
  return writer ? [...sequences, writer.finish()] : sequences;
}
