import * as z from 'zod';
import { isObject } from '../../base/json.ts';
import type { Lifecycle } from '../../config/schema.ts';
import { contextDigestsSchema } from './context-digests.ts';

// A claim is a game's runtime.json, in Go GABS's format. Keys that we do not know are kept as they are.

const pid = z.int().min(0).optional();
const text = z.string().optional();
const startTime = z.union([z.number(), z.bigint()]).optional();
const processes = z
  .array(z.object({ pid: z.int(), started: z.number(), ppid: z.int().optional(), name: text }))
  .optional();
const timestamp = z
  .string()
  .refine((value) => !Number.isNaN(Date.parse(value)))
  .optional();

export const claimSchema = z.looseObject({
  schemaVersion: z.int().optional(),
  gameId: text,
  launchId: text,
  generation: z.int().optional(),
  status: text,
  phase: text,
  spawnState: text,
  source: text,
  launchMode: text,
  pidRole: text,
  gamePid: pid,
  pidStartTime: startTime,
  stopProcessName: text,
  adopted: z.boolean().optional(),
  profile: text,
  appliedInputNames: z.array(z.string()).optional(),
  configRevision: text,
  lifecycle: z.custom<Lifecycle>(isObject).optional(),
  endpoint: z.looseObject({ port: z.int().min(0).max(65_535), token: z.string() }).optional(),
  processStartDeadline: timestamp,
  updatedAt: timestamp,

  ownerPid: pid,
  ownerInstanceId: text,
  ownerLeaseUntil: timestamp,
  ownerLastActive: timestamp,
  attachment: z
    .looseObject({
      connectionId: text,
      ownerInstanceId: text,
      ownerPid: pid,
      ownerPidStartTime: startTime,
      observedAt: timestamp,
      leaseDeadline: timestamp,
    })
    .optional(),
  operation: z
    .looseObject({
      operationId: text,
      action: text,
      executorInstanceId: text,
      executorPid: pid,
      executorPidStartTime: startTime,
      attemptStartedAt: timestamp,
      deadline: timestamp,
    })
    .optional(),
  lastActionResult: z.looseObject({}).optional(),
  // These are advisory, so a fault in one must not cost us the game.
  contextDigests: contextDigestsSchema.optional().catch(undefined),
  contextDelivery: z.looseObject({}).optional().catch(undefined),

  // Ours alone. Go GABS drops them when it rewrites the claim, and we then fall back on the pid and its tree.
  /** Present only for a group that we created. */
  processGroup: pid,
  spawnedAt: timestamp,
  workingDir: text,
  /** Members that the tree may no longer lead to, because their parent has ended. */
  trackedProcesses: processes,
  /** Daemons that the launch happened to start. */
  sparedProcesses: processes,
  /** The launched process has started a browser that serves this game alone. */
  ownsBrowser: z.boolean().optional(),
  job: text,
  spawnedAs: z.object({ name: z.string(), ppid: z.int(), strangers: z.array(z.int()) }).optional(),
  /** Where the target lies, and the configured working folder. */
  gameFolders: z.array(z.string()).optional(),
  /** Where the game is to listen, or 0 if it has no mod. By default the endpoint's port. */
  modPort: z.int().optional(),
  /** Until then, any process with the token may yet open the mod's port. */
  handOverDeadline: timestamp,
  /** Set once it is settled which process is the game. From then on nothing is guessed. */
  gameKnown: z.boolean().optional(),
});

export type Claim = z.infer<typeof claimSchema>;

/** Epoch milliseconds, or 0 for a missing time and for Go's "unset", the year 1. */
export const timeOf = (stamp: string | undefined): number => Math.max(0, Date.parse(stamp ?? '') || 0);

/** A launch's claim, as those hold it who keep its record of processes. */
export interface HeldClaim {
  current(): Claim;
  update(change: (claim: Claim) => Partial<Claim> | undefined): Promise<Claim>;
}

export const stampIn = (ms: number): string => new Date(Date.now() + ms).toISOString();

/** The 1.0 format has no launch id. */
export const launchKey = (claim: Claim): string => claim.launchId || `pid ${claim.gamePid}`;

export const modPortOf = (claim: Claim): number | undefined =>
  (claim.modPort ?? claim.endpoint?.port) || undefined;

/** The game's own process. In URL modes the recorded one is only the opener. */
export const workloadPid = (claim: Claim): number | undefined =>
  (claim.pidRole !== 'helper' && claim.gamePid) || undefined;
