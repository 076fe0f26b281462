import { jsonBytes } from '../../base/json.ts';
import { mask } from '../../base/secrets.ts';
import type { EventMode } from '../../config/schema.ts';
import { keepEnd, keepStart } from '../../logs/cuts.ts';
import type { GameError } from '../../logs/errors/tally.ts';
import type { Session } from '../../session/session.ts';
import type { View } from '../view/view.ts';

const ROOM_BYTES = 1000;
const TEXT_BYTES = 400;
/** With many errors, each is told this briefly. */
const BRIEF_BYTES = 160;
const USEFUL_STACK_BYTES = 40;

/** Takes the errors that this caller has not been told of, in the form that comes with its next result. */
export function takeAttachedErrors(
  { id, errors: log }: Session,
  view: View,
  mode: EventMode,
): { errors?: GameError[]; warning?: string } {
  log.catchUp();
  const { errors, dropped } = log.since(view.of(id).errors);
  if (view.of(id).errors !== log.mark()) view.show(id, { errors: log.mark() });
  log.reported = log.mark();
  if (mode === 'none' || errors.length + dropped === 0) return {};

  const shown = fitErrors(mask(errors));
  const left = errors.length - shown.length;
  return {
    errors: shown.length > 0 ? shown : undefined,
    warning:
      dropped > 0
        ? 'The game may have had more errors than GABS could keep; games_logs has its output.'
        : left > 0
          ? `${left} more errors did not fit; games_logs has the game's output.`
          : undefined,
  };
}

/** Texts come first, the earliest first, and the stacks share what is left. */
function fitErrors(errors: GameError[]): GameError[] {
  const textBytes = Math.max(BRIEF_BYTES, Math.min(TEXT_BYTES, Math.floor(ROOM_BYTES / errors.length) - 100));
  const shown: GameError[] = [];
  for (const { text, count, file, line } of errors) {
    const entry = { text: keepStart(text, textBytes), count, file: file && keepEnd(file, BRIEF_BYTES), line };
    if (jsonBytes([...shown, entry]) > ROOM_BYTES) break;
    shown.push(entry);
  }

  const stacks = shown.flatMap((entry, index) =>
    errors[index]?.stack ? { entry, stack: errors[index].stack } : [],
  );
  for (const [index, { entry, stack }] of stacks.entries()) {
    const share = Math.floor((ROOM_BYTES - jsonBytes(shown)) / (stacks.length - index)) - ',"stack":'.length;
    if (share >= Math.min(USEFUL_STACK_BYTES, jsonBytes(stack))) entry.stack = keepStart(stack, share);
  }
  return shown;
}
