import { GabsError, hasCode } from '../base/errors.ts';
import { toJson } from '../base/json.ts';
import { atMost } from '../base/waiting.ts';
import { chooseGame } from '../calls/choose-game.ts';
import { gameOfTool } from '../calls/routing.ts';
import { loadExpressions } from '../calls/shaping.ts';
import { defineTool, waitMs } from '../calls/tool.ts';
import { assertWaitable, waitInput } from '../calls/wait-input.ts';
import { waitForEvent } from '../calls/watches/event.ts';
import { waitForLog } from '../calls/watches/log.ts';
import { waitForStatus } from '../calls/watches/status.ts';
import { waitForValue } from '../calls/watches/value.ts';
import type { Match, Watch } from '../calls/watches/watch.ts';
import { preview } from '../shape/cap.ts';

const WAIT_MS = 30_000;

export const waitTool = defineTool({
  name: 'games_wait',
  description:
    'Wait for one of: event, tool, state, log, status. Ends at once if the game dies. Use this instead of polling.',
  effect: 'changes',
  input: waitInput,

  async run(args, context) {
    assertWaitable(args);
    const { gameId, timeout, select, cursor, ...expected } = args;
    const expressions = args.until || select ? await loadExpressions() : undefined;
    const condition = args.until ? expressions?.compileCondition(args.until) : undefined;
    const selection = select ? expressions?.compileSelection(select) : undefined;

    const { signal } = context;
    const session = await (args.tool && !context.findTool(args.tool)
      ? gameOfTool(args.tool, gameId, context)
      : chooseGame(gameId, context));
    context.bind(session);

    const watch: Watch = {
      session,
      context,
      holds(value) {
        watch.lastSeen = value;
        try {
          return condition?.(value) ?? true;
        } catch (error) {
          // The value may take the expected shape later.
          if (!hasCode(error, 'invalid_expression')) throw error;
          watch.hint = error.message;
          return false;
        }
      },
    };

    const startedAt = Date.now();
    const timeoutMs = waitMs(timeout, WAIT_MS, context);
    const match = await atMost(timeoutMs, [signal], (waiting): Promise<Match> => {
      if (args.event) return waitForEvent(watch, args.event, cursor, waiting);
      if (args.log) return waitForLog(watch, args.log, cursor, waiting);
      if (args.status) return waitForStatus(watch, args.status.toLowerCase(), waiting);
      return waitForValue(watch, args.tool ?? 'games_state', args.arguments ?? {}, waiting);
    });

    if (!match) {
      const compared =
        args.until && watch.lastSeen !== undefined && !watch.hint
          ? expressions?.comparedValue(args.until, watch.lastSeen)
          : undefined;
      throw new GabsError(
        'wait_timed_out',
        `Nothing matched ${toJson(expected).slice(0, 300)} within ${timeoutMs / 1000} s. ${watch.hint ?? ''}`.trim(),
        {
          gameId: session.id,
          expected,
          actual: compared && preview(compared.actual),
          lastSeen: preview(watch.lastSeen ?? null),
          waitedMs: Date.now() - startedAt,
        },
      );
    }

    const { value, ...rest } = match;
    return {
      value: {
        matched: true,
        value: selection ? selection(value) : value,
        waitedMs: Date.now() - startedAt,
        ...rest,
      },
      fromGame: true,
    };
  },
});
