import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
} from 'node:fs';
import { join } from 'node:path';
import { GabsError, messageOf, systemCode } from '../../base/errors.ts';
import { isObject, mapLeaves, parseExactJson, toExactJson } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import { remove } from '../../base/remove.ts';
import { rememberToken } from '../../base/secrets.ts';
import { withFileLock } from '../../config/lock.ts';
import { writeWhole } from '../../config/write.ts';
import { type Claim, claimSchema, launchKey, stampIn } from './claim.ts';

export const CLAIM_FILE = 'runtime.json';

/** Reads and changes one game's claim. Every change is atomic and made under a lock. */
export class ClaimStore {
  readonly path: string;
  #cached: { text: string; claim: Claim } | undefined;

  constructor(
    readonly folder: string,
    private readonly gameId: string,
  ) {
    this.path = join(folder, CLAIM_FILE);
  }

  /** Throws `blocked_unknown_state` if there is a claim that cannot be understood. */
  read(): Claim | undefined {
    try {
      const text = readRegularFile(this.path);
      if (text !== this.#cached?.text) this.#cached = { text, claim: parseClaim(text) };
      return this.#cached.claim;
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')) return undefined;
      throw new GabsError(
        'blocked_unknown_state',
        `${this.path} cannot be read (${messageOf(error)}), so GABS cannot tell whether the game runs.`,
        { gameId: this.gameId },
        [
          {
            command: `gabs games repair ${this.gameId} --forget-runtime`,
            reason: 'Discard it, once you have closed the game',
          },
        ],
      );
    }
  }

  /** Creates the claim unless there is one. */
  create(claim: Claim, signal: AbortSignal): Promise<boolean> {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    if (lstatSync(this.folder).isSymbolicLink()) {
      throw new GabsError(
        'file_error',
        `${this.folder} is a symbolic link, and the game's token is kept there. Make it a folder.`,
      );
    }

    return withFileLock(this.path, signal, () => {
      if (existsSync(this.path)) return false;

      // Go GABS does not know our lock; a hard link fails if it got there first.
      const draft = `${this.path}.new`;
      writeWhole(draft, serialise(claim));
      try {
        linkSync(draft, this.path);
      } catch (error) {
        if (systemCode(error) === 'EEXIST') return false;
        // exFAT and some network drives have no hard links.
        renameSync(draft, this.path);
      } finally {
        remove(draft);
      }
      return true;
    });
  }

  /** Applies `change` if the claim is still that of the launch `key`, and returns the claim as it then is. */
  async update(
    key: string,
    signal: AbortSignal,
    change: (claim: Claim) => Partial<Claim> | undefined,
  ): Promise<Claim | undefined> {
    if (!existsSync(this.path)) return undefined;

    return this.whileLocked(signal, (claim) => {
      if (!claim || launchKey(claim) !== key) return undefined;
      const changes = change(claim);
      if (!changes) return claim;

      const updated = {
        ...claim,
        ...changes,
        generation: (claim.generation ?? 0) + 1,
        updatedAt: stampIn(0),
      };
      const text = serialise(updated);
      writeWhole(this.path, text);
      this.#cached = { text, claim: updated };
      return updated;
    });
  }

  /** Runs `work` on the stored claim while no other GABS can change it or begin a launch. */
  whileLocked<T>(signal: AbortSignal, work: (claim: Claim | undefined) => T): Promise<T> {
    return withFileLock(this.path, signal, () => work(this.read()));
  }

  discard(): void {
    remove(this.path);
  }
}

/** Follows no link and waits on no pipe. It opens the path only once, since each look-up is slow on Windows. */
function readRegularFile(path: string): string {
  const { O_RDONLY, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = constants;
  const descriptor = openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > LIMITS.fileBytes)
      throw new Error('it is not a regular file of normal size');
    return readFileSync(descriptor, 'utf8');
  } finally {
    closeSync(descriptor);
  }
}

const serialise = (claim: Claim): string => `${toExactJson(claim, 2)}\n`;

function parseClaim(text: string): Claim {
  // A Windows start time passes 2^53, and Go GABS drops a claim in which it has changed.
  const raw = mapLeaves(parseExactJson(text), (leaf) => leaf ?? undefined);
  const { data, error } = claimSchema.safeParse(raw);
  if (!data)
    throw new Error(
      isObject(raw) ? `${error.issues[0]?.path.join('.')} is not valid` : 'it is not an object',
    );

  if (data.endpoint) rememberToken(data.endpoint.token);
  return data;
}
