// What a failed start says of the settings that have changed since the last launch that connected.

import { GabsError, hasCode } from '../../base/errors.ts';
import { readLastGood } from '../../launch/claim/last-good.ts';
import { changedSettings } from '../../launch/claim/launch-settings.ts';
import type { Session } from '../session.ts';
import type { BootResult, LastGood } from './results.ts';

const NAMED_SETTINGS = 10;

const SETTINGS_MAY_CAUSE = [
  'launch_spec_unresolvable',
  'spec_too_large',
  'spawn_failed',
  'exited_during_start',
  'bridge_not_connected',
  'bridge_auth_failed',
  'login_failed',
] as const;

/** Only names, since a failure goes into traces and reports. The doctor shows the values. */
function compare({ id, home, host }: Session, profile: string | undefined): LastGood | undefined {
  const game = host.config.current().games.get(id)?.loaded.game;
  const launches = readLastGood(home);
  const good = launches.find((launch) => launch.profile === profile) ?? launches[0];
  if (!game || !good) return undefined;
  return {
    at: good.at,
    changed: changedSettings(good.settings, game, profile).map(({ setting }) => setting),
  };
}

function withSentence(message: string, { changed }: LastGood): string {
  if (changed.length === 0) return message;
  const more = changed.length > NAMED_SETTINGS ? ` and ${changed.length - NAMED_SETTINGS} more` : '';
  return `${message}\nChanged since the last launch that connected: ${changed.slice(0, NAMED_SETTINGS).join(', ')}${more}.`;
}

export function errorWithChanges(session: Session, profile: string | undefined, error: unknown): unknown {
  if (!hasCode(error, ...SETTINGS_MAY_CAUSE)) return error;
  const lastGood = compare(session, profile);
  if (!lastGood) return error;

  const show = { command: `gabs games doctor ${session.id} --show-last-good`, reason: 'See what changed' };
  return new GabsError(error.code, withSentence(error.message, lastGood), { ...error.details, lastGood }, [
    ...error.nextActions,
    ...(lastGood.changed.length > 0 ? [show] : []),
  ]);
}

/** A game that never appears, or never answers, has failed too as far as its user can tell. */
export function bootWithChanges(session: Session, profile: string | undefined, boot: BootResult): BootResult {
  if (boot.code !== 'unobserved' && boot.code !== 'started_bridge_pending') return boot;
  const lastGood = compare(session, profile);
  if (!lastGood) return boot;
  return boot.code === 'unobserved'
    ? { ...boot, lastGood, message: withSentence(boot.message, lastGood) }
    : { ...boot, lastGood, gabpError: withSentence(boot.gabpError, lastGood) };
}
