// Whether what a launch was given has reached the mod, which says what it sees in its welcome's `observed`.

import { isObject, type JsonObject } from '../../base/json.ts';
import {
  argvDigest,
  type ContextDigests,
  folderDigest,
  valueDigest,
} from '../../launch/claim/context-digests.ts';
import type { Platform } from '../../os/platform.ts';

type Verdict = 'verified' | 'mismatched' | 'unknown' | 'unverifiable';

/** A reason names a variable, and never quotes a value. */
type Finding = [verdict: Verdict, reason?: string];

export type ContextDelivery = {
  overall: 'verified' | 'partial' | 'unknown';
  channels: Record<string, Verdict>;
  reasons?: Record<string, string>;
};

const VERIFIED: Finding = ['verified'];

function checkArgv({ salt, argvSha256 }: ContextDigests, { argv }: JsonObject): Finding {
  if (!Array.isArray(argv) || argv.length === 0) return ['unknown', 'The mod reported no arguments.'];
  return argvDigest(salt, argv.slice(1).map(String)) === argvSha256
    ? VERIFIED
    : ['mismatched', 'The game has other arguments than it was launched with.'];
}

function checkCwd(digests: ContextDigests, { cwd }: JsonObject, platform: Platform): Finding {
  if (digests.cwdUnverifiable) return ['unverifiable', 'GABS did not choose the working folder.'];
  if (typeof cwd !== 'string' || cwd === '') return ['unknown', 'The mod reported no working folder.'];

  const digest = folderDigest(digests.salt, cwd, platform);
  if (!digest || !digests.cwdSha256) return ['unknown', 'The working folder was not found on this machine.'];
  return digest === digests.cwdSha256
    ? VERIFIED
    : ['mismatched', 'The game is in another folder than it was launched in.'];
}

/** With no `digest`, the variable was to be absent. */
function checkVariable(
  name: string,
  digest: string | undefined,
  salt: string,
  observed: JsonObject,
): Finding {
  const value = isObject(observed.envValues) ? observed.envValues[name] : undefined;
  const isAbsent = Array.isArray(observed.envAbsent) && observed.envAbsent.includes(name);

  if (isAbsent && digest) return ['mismatched', `${name} did not arrive.`];
  if (typeof value !== 'string') return isAbsent ? VERIFIED : ['unknown', `${name} was not reported.`];
  if (!digest) return ['mismatched', `${name} was removed, and has come back.`];
  return valueDigest(salt, value) === digest ? VERIFIED : ['mismatched', `${name} has another value.`];
}

function worstOf(findings: Finding[]): Finding | undefined {
  for (const wanted of ['mismatched', 'unknown'] as const) {
    const reasons = findings.filter(([verdict]) => verdict === wanted).map(([, reason]) => reason);
    if (reasons.length > 0) return [wanted, reasons.join(' ')];
  }
  return findings[0];
}

export function contextDelivery(
  digests: ContextDigests | undefined,
  observed: JsonObject,
  platform: Platform,
): ContextDelivery {
  if (!digests) {
    const overall = 'What the game was launched with is not on record.';
    return { overall: 'unknown', channels: {}, reasons: { overall } };
  }

  const variables = (set: Record<string, string> = {}, absent: string[] = []): Finding | undefined =>
    worstOf(
      [...Object.keys(set), ...absent].map((name) => checkVariable(name, set[name], digests.salt, observed)),
    );
  const findings = Object.entries({
    argv: digests.argvSha256 ? checkArgv(digests, observed) : undefined,
    cwd: checkCwd(digests, observed, platform),
    managedEnv: variables(digests.managedEnvSha256),
    contextEnv: variables(digests.contextEnvSha256, digests.absentEnvNames),
  }).flatMap(([channel, finding]) => (finding ? { channel, verdict: finding[0], reason: finding[1] } : []));

  const reasons = findings.flatMap(({ channel, reason }) => (reason ? [[channel, reason]] : []));
  const isAnyKnown = findings.some(({ verdict }) => verdict === 'verified' || verdict === 'mismatched');
  return {
    overall: reasons.length === 0 ? 'verified' : isAnyKnown ? 'partial' : 'unknown',
    channels: Object.fromEntries(findings.map(({ channel, verdict }) => [channel, verdict])),
    ...(reasons.length > 0 && { reasons: Object.fromEntries(reasons) }),
  };
}
