import type { Dialog, Platform } from '../../os/platform.ts';
import type { Claim } from '../claim/claim.ts';
import { findMembers } from './members.ts';

/** The frontmost system dialog that one of the game's processes shows. */
export async function findDialog(
  claim: Claim | undefined,
  platform: Platform,
  signal: AbortSignal,
): Promise<Dialog | undefined> {
  const dialogs = (claim && platform.dialogs?.()) ?? [];
  if (!claim || dialogs.length === 0) return undefined;

  const { processes } = await findMembers(claim, platform, signal);
  return dialogs.find((dialog) => processes.some(({ pid }) => pid === dialog.pid))?.read();
}

export const describeDialog = ({ title, text, buttons }: Dialog): string =>
  `The game is waiting on the dialog "${title}"${text && `: ${text}`}${buttons.length > 0 ? ` [${buttons.join('] [')}]` : ''}`;
