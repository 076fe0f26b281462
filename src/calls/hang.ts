import { GabsError, hasCode } from '../base/errors.ts';
import { atMost } from '../base/waiting.ts';
import { findMembers } from '../launch/processes/members.ts';
import type { Session } from '../session/session.ts';
import { saveImage } from './reply/images.ts';
import { failureOutput } from './reply/shaping.ts';
import { takeScreenshot } from './screen.ts';
import type { Context, Shaping, ToolOutput } from './tool.ts';

const LOOK_MS = 4000;
const LOOP_MS = 1000;

/** Nothing where it cannot be told. */
async function isGameBusy({ run, home }: Session, signal: AbortSignal): Promise<boolean | undefined> {
  if (!run?.claim) return undefined;
  const { isBusy } = await import('../os/window/busy.ts');
  const { processes } = await findMembers(run.claim.current(), home.platform, signal);
  return isBusy(
    processes.map(({ pid }) => pid),
    signal,
  );
}

async function isAdvancing({ connection }: Session, signal: AbortSignal): Promise<boolean> {
  const answer = atMost(LOOP_MS, [signal], async (waiting) =>
    connection?.bridge.awaitLoop?.(waiting).then(() => true),
  );
  return (await answer.catch(() => false)) ?? false;
}

/** Turns a game's timeout into a failure that shows its window, and says whether it is working. Throws anything else on. */
export async function describeHang(
  thrown: unknown,
  session: Session | undefined,
  { images }: Shaping,
  context: Context,
): Promise<ToolOutput> {
  const isHang = hasCode(thrown, 'call_timed_out') && !context.passive && !context.signal.aborted;
  if (!isHang || !session) throw thrown;

  context.allow(2 * LOOK_MS);
  if (await isAdvancing(session, context.signal)) {
    const message = `Game "${session.id}" is running its frames, but the call did not end in time. Give it a longer "timeout", or fewer frames.`;
    throw new GabsError(thrown.code, message, { ...thrown.details, advancing: true }, thrown.nextActions);
  }
  if (!session.game().window) throw thrown;

  const [capture, busy] = await Promise.all([
    atMost(LOOK_MS, [context.signal], (signal) =>
      takeScreenshot(context, session, { isWindowOnly: true, passive: true, signal }),
    ),
    atMost(LOOK_MS, [context.signal], (signal) => isGameBusy(session, signal)).catch(() => undefined),
  ]);

  const picture = capture?.screenshot?.png;
  const screenshot = picture && images === 'path' ? saveImage(session, picture) : undefined;
  const load = busy
    ? 'busy, as in an endless loop or a long load'
    : 'idle, as in a deadlock, a dialog or a debugger';
  const message = busy === undefined ? thrown.message : `${thrown.message} Its process is ${load}.`;
  return {
    ...failureOutput(
      new GabsError(thrown.code, message, { ...thrown.details, busy, screenshot }, thrown.nextActions),
    ),
    images: picture && !screenshot ? [picture] : [],
  };
}
