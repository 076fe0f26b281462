import { hasCode } from '../base/errors.ts';
import { type JsonObject, mapLeaves } from '../base/json.ts';
import type { Session } from '../session/session.ts';
import type { ShapedResult } from './tool.ts';

/** Whether a call reached the game, whatever came of it. */
export function reachedGame({ error }: ShapedResult): boolean {
  return (
    !error ||
    hasCode(error, 'game_error') ||
    error.details.mayHaveRun === true ||
    error.details.atRunTime === true
  );
}

/** Notes a single call in the journal, as the step that would repeat it. A batch notes its own steps. */
export function recordCall(session: Session, tool: string, args: JsonObject, result: ShapedResult): void {
  if (tool === 'games_batch' || result.error?.code === 'too_large') return;

  // In a step, "${" would start a reference.
  const literal = mapLeaves(args, (leaf) =>
    typeof leaf === 'string' ? leaf.replaceAll('${', () => '$${') : leaf,
  ) as JsonObject;
  const { gameId: _gameId, ...rest } = literal;

  let step: JsonObject = { tool, arguments: tool.startsWith('games_') ? rest : literal };
  if (tool === 'games_call_tool')
    step = {
      tool: rest.tool,
      arguments: rest.arguments,
      timeout: Number(rest.timeout) > 0 ? rest.timeout : undefined,
    };
  if (tool === 'games_wait') step = { wait: rest };
  session.record({ step, failure: result.failure, ran: reachedGame(result) });
}
