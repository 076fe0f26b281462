import { cutText } from '../base/cut-text.ts';
import { GabsError } from '../base/errors.ts';
import { jsonBytes, toJson } from '../base/json.ts';
import { mask } from '../base/secrets.ts';
import { atMost } from '../base/waiting.ts';
import { chooseGame } from '../calls/choose-game.ts';
import { loadExpressions } from '../calls/reply/shaping.ts';
import { gameOfTool } from '../calls/routing.ts';
import { defineTool, waitMs } from '../calls/tool.ts';
import { whyUnread } from '../calls/watches/blind-spots.ts';
import { waitForEvent } from '../calls/watches/event.ts';
import { waitForLog } from '../calls/watches/log.ts';
import { waitForStatus } from '../calls/watches/status.ts';
import { Until } from '../calls/watches/until.ts';
import { waitForValue } from '../calls/watches/value.ts';
import { assertWaitable, waitInput } from '../calls/watches/wait-input.ts';
import { type Match, namingTheEnd, type Watch } from '../calls/watches/watch.ts';
import { preview } from '../shape/cap.ts';

const UNHEARD =
  'Events from before this GABS connected, as between two commands, were not heard. Act and wait in one games_batch.';
const WAIT_MS = 30_000;
const QUOTED_CHARACTERS = 300;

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

    const until = condition && new Until(condition);
    const watch: Watch = {
      session,
      context,
      until: args.until,
      holds(value) {
        watch.lastSeen = value;
        return until?.holds(value) ?? true;
      },
    };

    const startedAt = Date.now();
    const timeoutMs = waitMs(timeout, WAIT_MS, context);
    const match = await namingTheEnd(session, () =>
      atMost(timeoutMs, [signal], (waiting): Promise<Match> => {
        if (args.event) return waitForEvent(watch, args.event, cursor, waiting);
        if (args.log) return waitForLog(watch, args.log, cursor, waiting);
        if (args.status) return waitForStatus(watch, args.status.toLowerCase(), waiting);
        return waitForValue(watch, args.tool ?? 'games_state', args.arguments ?? {}, waiting);
      }),
    );

    if (!match) {
      const { lastSeen } = watch;
      const flaw = until?.flaw ?? watch.whyInconclusive?.() ?? (args.log && whyUnread(session));
      const { part, actual } =
        (!flaw &&
          args.until &&
          lastSeen !== undefined &&
          expressions?.explainFailure(args.until, lastSeen)) ||
        {};
      const what = cutText(toJson(mask(expected)), QUOTED_CHARACTERS);
      const isNewcomer =
        args.event && session.actions === 0 && session.run?.claim && !session.run.launchedHere;
      const why =
        flaw ||
        watch.hint ||
        (isNewcomer && UNHEARD) ||
        (part ? `In the last value, ${part} did not hold.` : '');

      throw new GabsError(
        'wait_timed_out',
        `Nothing matched ${what} within ${timeoutMs / 1000} s. ${why}`.trim(),
        {
          gameId: session.id,
          expected,
          // A long one is in lastSeen already.
          actual: jsonBytes(actual) > QUOTED_CHARACTERS ? undefined : actual,
          lastSeen: preview(mask(lastSeen ?? null)),
          waitedMs: Date.now() - startedAt,
          inconclusive: flaw ? true : undefined,
          warnings: !flaw && until?.timeoutWarnings.length ? until.timeoutWarnings : undefined,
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
      // A log line may hold a secret.
      fromGame: !args.log,
      warnings: until?.warnings,
      selections: select ? [{ source: select, from: value }] : undefined,
    };
  },
});
