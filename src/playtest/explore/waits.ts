import type { Move } from './move.ts';

export const WAIT = 'time/step';
/** For an input that does not say. */
const USUAL_FRAMES = 6;

/**
 * The moves of a frozen game, where the chosen ones only let their frames pass. Every input takes time, so a bug
 * that needs time would otherwise need them all.
 */
export function asWaits(moves: Move[], isChosen: (move: Move, index: number) => boolean): Move[] {
  const result: Move[] = [];
  for (const [index, move] of moves.entries()) {
    if (move.tool !== WAIT && !isChosen(move, index)) result.push(move);
    else if (move.tool === WAIT || move.tool.startsWith('input/')) {
      const earlier = result.at(-1)?.tool === WAIT ? Number(result.pop()?.args.frames) : 0;
      const frames = earlier + Number(move.args.frames ?? USUAL_FRAMES);
      result.push({ id: move.id, tool: WAIT, args: { frames } });
    }
  }
  return result;
}
