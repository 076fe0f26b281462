import { toJson } from '../base/json.ts';
import { STEP_TOOL } from '../bridge/play/engine-tools.ts';
import { USUAL_FRAMES } from '../bridge/play/input/arguments.ts';
import type { Move } from './move.ts';

const framesOf = ({ args }: Move): number => Number(args.frames ?? USUAL_FRAMES);
const heldBy = ({ role, args }: Move): string | false =>
  (role === 'key' || role === 'action') && toJson({ ...args, frames: undefined });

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
      result.push({ id: move.id, tool: STEP_TOOL, role: 'step', args: { frames: earlier + framesOf(move) } });
    }
  }
  return result;
}

/** The moves of a frozen game, where a key that the next move presses again is held for as long as both. */
export function asOneHold(moves: Move[], index: number): Move[] {
  const [move, next] = moves.slice(index, index + 2);
  if (!move || !next || !heldBy(move) || heldBy(move) !== heldBy(next)) return moves;
  return moves.toSpliced(index, 2, {
    ...move,
    args: { ...move.args, frames: framesOf(move) + framesOf(next) },
  });
}
