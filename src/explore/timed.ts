// Moves of a frozen game that need nothing to be found on the screen. Any number of them go to the engine in one call.

import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { STEP_TOOL } from '../bridge/play/engine-tools.ts';
import { USUAL_FRAMES } from '../bridge/play/input/arguments.ts';
import { MARK } from '../bridge/play/input/sequence-tool.ts';
import type { Action, Move } from './move.ts';

export const SEQUENCE_TOOL = 'input/sequence';
/** With their marks, so many stay within the inputs that a sequence takes. */
const MOST_JOINED = 150;
/** Up to here, a step for each move reads better. A click by its text also outlasts a change of layout. */
const MOST_SEPARATE = { moves: 12, named: 80 };
/** A button comes up after its last frame, so what a click does shows only in the next ones. */
const SETTLING_FRAMES = 2;
/** By then a button is down, and a drag has begun to move. */
const PRESSED_FRAMES = 4;
/** No engine's drag rests for longer before it lets go. */
const DRAG_REST_FRAMES = 8;

/** An entry of a sequence. */
export type Hold = JsonObject & { at?: number; frames?: number };

export const startingAt = (at: number, hold: Hold): Hold => (at > 0 ? { at, ...hold } : hold);

const isPointing = ({ tool, args }: Action): boolean => tool === 'input/mouse' && 'x' in args;

/** A plain click or a drag, either of which may pick something up. */
export const isPress = ({ role, args }: Action): boolean =>
  role === 'mouse' && !['button', 'action', 'wheel', 'dx'].some((name) => name in args);

export function framesOf(action: Action): number {
  const { frames = USUAL_FRAMES, to, action: gesture } = action.args;
  if (!isPointing(action)) return Number(frames);
  return (
    Number(frames) * (gesture === 'double' ? 2 : 1) + (to || gesture ? DRAG_REST_FRAMES : 0) + SETTLING_FRAMES
  );
}

const endOf = ({ at = 0, frames = USUAL_FRAMES }: Hold): number => at + frames;
export const controlOf = ({ key, action, button, axis }: Hold): unknown => key ?? action ?? button ?? axis;

/** Nothing for a move that does more than hold controls. */
export function holdsOf({ tool, role, args }: Action): Hold[] | undefined {
  if (role === 'step') return [];
  if (!role || !tool.startsWith('input/')) return undefined;
  if (role === 'sequence') return args.inputs as Hold[];
  return role === 'type' || (role === 'mouse' && !('dx' in args)) ? undefined : [args];
}

/** Nothing for a move that needs a call of its own. */
export function entriesOf(action: Action): Hold[] | undefined {
  if (!action.role || !isPointing(action)) return holdsOf(action);
  const { x, y, to, frames = USUAL_FRAMES } = action.args;
  if (isObject(to) && !('x' in to)) return undefined;
  // A player's pointer is on a thing before it presses, and many games rely on that.
  return [
    { action: 'move', x, y, frames: 1 },
    { ...action.args, at: 1, frames: Number(frames) - 1 },
  ];
}

/** The plainest call that holds these, and lasts so many frames. */
export function holding(holds: Hold[], frames: number): Action {
  const [only, another] = holds;
  if (!only) return { tool: STEP_TOOL, role: 'step', args: { frames } };
  if (another || only.at || endOf(only) !== frames)
    return { tool: SEQUENCE_TOOL, role: 'sequence', args: { inputs: holds, frames } };

  const { at: _at, ...args } = only;
  const role = 'key' in args ? 'key' : 'action' in args ? 'action' : 'dx' in args ? 'mouse' : 'gamepad';
  return { tool: `input/${role}`, role, args };
}

/** Between two calls, the engine itself leaves a frame before it presses again what has just come up. */
function gapBetween(earlier: Move | undefined, holds: Hold[]): number {
  const ending = (earlier && holdsOf(earlier)?.filter((hold) => endOf(hold) === framesOf(earlier))) ?? [];
  const isAgain = (hold: Hold): boolean =>
    !hold.at && ending.some((one) => controlOf(one) === controlOf(hold));
  return Number(holds.some((hold) => controlOf(hold) !== undefined && isAgain(hold)));
}

export interface Marks {
  probes?: Record<string, string>;
  /** Each move also has one while its button is down. */
  isMidPress?: boolean;
}

function asOne(parts: Move[], before: Move | undefined, marks: Marks | undefined): Move {
  const inputs: Hold[] = [];
  let frames = 0;
  for (const [index, move] of parts.entries()) {
    frames += gapBetween(parts[index - 1] ?? before, holdsOf(move) ?? []);
    for (const { at = 0, ...rest } of entriesOf(move) ?? []) inputs.push({ at: frames + at, ...rest });
    if (marks?.isMidPress) inputs.push({ at: frames + PRESSED_FRAMES, tool: MARK });
    frames += framesOf(move);
    if (marks) inputs.push({ at: frames, tool: MARK, ...(marks.probes && { probes: marks.probes }) });
  }
  const action = marks
    ? { tool: SEQUENCE_TOOL, role: 'sequence' as const, args: { inputs, frames } }
    : undefined;
  return { id: (parts.at(-1) as Move).id, ...(action ?? holding(inputs, frames)), parts };
}

/** The calls that make these moves, after the move `before`. With `marks`, the journal has a print after each. */
export function joined(moves: Move[], before?: Move, marks?: Marks): Move[] {
  const groups: Move[][] = [];
  for (const move of moves) {
    const group = groups.at(-1) ?? [];
    const last = group.at(-1);
    if (last && !last.endsCall && entriesOf(last) && entriesOf(move) && group.length < MOST_JOINED)
      group.push(move);
    else groups.push([move]);
  }
  return groups.map((group, index) =>
    entriesOf(group[0] as Move)
      ? asOne(group, groups[index - 1]?.at(-1) ?? before, marks)
      : (group[0] as Move),
  );
}

/** The calls that a scenario has for these moves. */
export const asWritten = (moves: Move[], mayJoin = false): Move[] =>
  mayJoin && !moves.some(({ isSeparate }) => isSeparate) ? joined(moves) : moves;

/** Ways to write the moves with a step for each, the most readable first. Their frames may differ a little. */
export function separately(moves: Move[]): Move[][] {
  const hasNames = moves.some(({ named }) => named);
  if (moves.length > MOST_SEPARATE[hasNames ? 'named' : 'moves']) return [];
  const plain = moves.map((move) => ({ ...move, isSeparate: true }));
  const named = plain.map((move) => ({ ...move, args: move.named ?? move.args }));
  const settled = (some: Move[]): Move[] =>
    some.flatMap((move) =>
      move.role === 'mouse' ? [move, { id: -move.id, ...holding([], SETTLING_FRAMES) }] : move,
    );
  // Before its first frame a game may have drawn no text.
  const late = [{ id: 0, ...holding([], 1) }, ...named];
  return [named, ...(hasNames ? [late, settled(named), settled(late)] : []), plain, settled(plain)];
}

/**
 * The moves of a frozen game, where the chosen ones only let their frames pass. Every input takes time, so a bug
 * that needs time would otherwise need them all.
 */
export function asWaits(moves: Move[], isChosen: (move: Move, index: number) => boolean): Move[] {
  const result: Move[] = [];
  for (const [index, move] of moves.entries()) {
    if (move.role !== 'step' && !isChosen(move, index)) result.push(move);
    else if (move.role) {
      const earlier = result.at(-1)?.role === 'step' ? framesOf(result.pop() as Move) : 0;
      // The last input of a scenario gets one more frame, in which the game sees it end.
      const isLastInput = index === moves.length - 1 && move.role !== 'step';
      const gap = gapBetween(moves[index - 1], holdsOf(move) ?? []) + Number(isLastInput);
      result.push({ id: move.id, ...holding([], earlier + gap + framesOf(move)) });
    }
  }
  return result;
}

const MOST_HELD_FRAMES = 3600;

const heldBy = ({ role, args }: Move): string | false =>
  (role === 'key' || role === 'action' || role === 'gamepad') && toJson({ ...args, frames: undefined });

/** The moves of a frozen game, where a control that the next move presses again is held for as long as both. */
export function asOneHold(moves: Move[], index: number): Move[] {
  const [move, next] = moves.slice(index, index + 2);
  if (!move || !next || !heldBy(move) || heldBy(move) !== heldBy(next)) return moves;
  const frames = framesOf(move) + framesOf(next);
  return frames > MOST_HELD_FRAMES
    ? moves
    : moves.toSpliced(index, 2, { ...move, args: { ...move.args, frames } });
}

/** A move that holds several controls, with only one of them for all of its time. */
export function withOneControl(move: Move): Move[] {
  const holds = move.role === 'sequence' ? (holdsOf(move) ?? []) : [];
  const frames = framesOf(move);
  return holds.map(({ at: _at, ...hold }) => ({ id: move.id, ...holding([{ ...hold, frames }], frames) }));
}
