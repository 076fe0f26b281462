// Reads from a call's record what it pressed, and where.

import { cutText } from '../base/cut-text.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import { parseKey } from '../bridge/play/input/keys.ts';
import type { CallRecord, RunningRecord } from '../trace/trace-format.ts';
import type { Input, Point } from './api.ts';

const INPUT_TOOL = /(?:window|input)[/._](key|type|mouse|action|gamepad|touch|sequence)$/i;
const LABEL_CHARACTERS = 40;
const MOST_HELD = 32;
const MOUSE_ACTIONS = ['click', 'double', 'move', 'down', 'up', 'drag', 'wheel'];

type Call = Pick<CallRecord | RunningRecord, 'tool' | 'arguments'> &
  Partial<Pick<CallRecord, 'result' | 'ran'>>;

const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
const word = (value: unknown): string => String(value ?? '').toLowerCase();
const short = (text: string): string =>
  text.length > LABEL_CHARACTERS ? `${cutText(text, LABEL_CHARACTERS)}…` : text;
const quoted = (text: unknown): string => `“${short(String(text))}”`;

function pointOf(value: unknown): Point | undefined {
  const { x, y } = objectOf(value);
  const point = { x: Number(x ?? Number.NaN), y: Number(y ?? Number.NaN) };
  return Number.isFinite(point.x + point.y) ? point : undefined;
}

function keyName(key: unknown): string {
  try {
    return parseKey(String(key)).name;
  } catch {
    // A mod's own tool may have other names for keys.
    return short(String(key));
  }
}

/** What one tool's arguments act with. A sequence's entries name their tool only where it is not clear. */
function labelOf(role: string, given: JsonObject): string {
  const { key, action, button, axis, finger, text } = given;
  if (key !== undefined) return keyName(key);
  if (role === 'type' || given.secret !== undefined) return quoted(text);
  if (role === 'touch' || finger !== undefined) return `finger ${finger ?? 0}`;
  const isMouseButton = button === undefined || ['left', 'right', 'middle'].includes(word(button));
  if (axis !== undefined || !isMouseButton) return `pad ${word(axis ?? button)}`;
  if (role === 'action' || (action !== undefined && !MOUSE_ACTIONS.includes(word(action))))
    return short(String(action));
  if (given.wheel !== undefined || word(action) === 'wheel') return 'wheel';
  const isMotion = (given.dx ?? given.dy ?? given.points ?? given.turns) !== undefined;
  return isMotion || word(action) === 'move' ? 'pointer' : `${word(button ?? 'left')} button`;
}

function turnOf({ state, action }: JsonObject): string | undefined {
  return [state, action].map(word).find((one) => one === 'down' || one === 'up');
}

function detailOf(given: JsonObject, unit: string): string {
  const { at, frames, ms, action, wheel, value, dx, dy, to } = given;
  return [
    turnOf(given) ?? (to ? 'drag' : word(action) === 'double' && 'double'),
    (dx ?? dy) !== undefined && `by ${dx ?? 0}, ${dy ?? 0}`,
    (wheel ?? value) !== undefined && String(wheel ?? value),
    frames !== undefined && `${frames} ${frames === 1 ? 'frame' : 'frames'}`,
    ms !== undefined && `${ms} ms`,
    at !== undefined && `from ${unit} ${at}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function hitOf(hit: unknown): string | undefined {
  const { role, text, name } = objectOf(hit);
  return [role, (text ?? name) !== undefined && quoted(text ?? name)].filter(Boolean).join(' ') || undefined;
}

/** With the arguments that each came from. */
function inputsOf({ tool, arguments: args, result }: Call): (Input & { given: JsonObject })[] {
  const role = word(INPUT_TOOL.exec(tool)?.[1]);
  if (!role || !isObject(args)) return [];
  const unit = /window/i.test(tool) ? 'ms' : 'frame';
  const inputOf = (own: string, given: JsonObject, hit: unknown): Input & { given: JsonObject } => ({
    given,
    label: labelOf(own, given),
    detail: detailOf(given, unit),
    from: pointOf(given) ?? pointOf(hit),
    to: pointOf(given.to) ?? pointOf(objectOf(hit).to),
    hit: hitOf(hit),
  });

  const { hit, hits, to } = objectOf(result);
  if (role !== 'sequence') return [inputOf(role, args, { ...objectOf(hit), ...pointOf(result), to })];

  // Only the inputs that hit something are among the hits, in their order.
  const left = Array.isArray(hits) ? [...hits] : [];
  return (Array.isArray(args.inputs) ? args.inputs.filter(isObject) : []).map((given) => {
    const own = word(given.tool).replace(/^.*\//, '') || (unit === 'ms' && 'text' in given ? 'type' : '');
    const [place, next] = [pointOf(given), pointOf(left[0])];
    const isNamed =
      own !== 'type' && !('secret' in given) && (given.ref ?? given.text ?? given.path) !== undefined;
    const isHit = isNamed || (place && Math.floor(place.x) === next?.x && Math.floor(place.y) === next.y);
    return inputOf(own, given, isHit ? left.shift() : undefined);
  });
}

/** What is down after a call. It is the same list if the call changed nothing. */
export function heldAfter(call: Call, held: readonly string[]): readonly string[] {
  const inputs = call.ran === false ? [] : inputsOf(call);
  let now = held;
  for (const { label, given } of inputs.sort((a, b) => Number(a.given.at ?? 0) - Number(b.given.at ?? 0))) {
    if (now.includes(label)) now = now.filter((one) => one !== label);
    if (turnOf(given) === 'down') now = [...now, label].slice(-MOST_HELD);
  }
  return now;
}

/** A call's own inputs, after what was down as it began. */
export function inputsDuring(call: Call, held: readonly string[]): Input[] {
  const own = inputsOf(call).map(({ given: _given, ...input }) => input);
  const others = held.filter((label) => !own.some((input) => input.label === label));
  return [...others.map((label): Input => ({ label, detail: 'held', isHeld: true })), ...own];
}
