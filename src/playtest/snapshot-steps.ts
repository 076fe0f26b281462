import { GabsError } from '../base/errors.ts';
import type { Snapshot } from '../steps/snapshot-input.ts';
import { baselinePath, matchSnapshot, type SnapshotOutcome } from './snapshot.ts';

export type SnapshotPictures = SnapshotOutcome['pictures'];

/** The snapshots of one attempt. */
export class SnapshotSteps {
  /** Of each comparison that failed, by its error. */
  readonly pictures = new Map<GabsError, SnapshotPictures>();
  wroteBaseline = false;
  readonly #seen = new Set<string>();

  constructor(
    private readonly file: string,
    private readonly update: boolean,
  ) {}

  /** Throws if the picture differs. A missing baseline is returned as `missing`, so that one run can write them all. */
  async check(
    { name, ...options }: Snapshot,
    images: Buffer[] = [],
  ): Promise<{ warning?: string; missing?: GabsError }> {
    const image = images.at(-1);
    if (!image) {
      throw new GabsError(
        'expectation_failed',
        `The step gave no picture to compare with "${name}". Use a tool that takes one, and keep it in any "select".`,
      );
    }

    // Two steps that share a baseline say that the picture is the same, which an update must not hide.
    const update = this.update && !this.#seen.has(name);
    this.#seen.add(name);
    const { status, message, pictures } = await matchSnapshot(image, baselinePath(this.file, name), {
      ...options,
      update,
    });
    if (status === 'matches') return {};
    if (status === 'updated') return { warning: message };

    const advice = status === 'differs' ? ' If the change is meant, run with --update-snapshots.' : '';
    const error = new GabsError('expectation_failed', message + advice);
    this.pictures.set(error, pictures);
    if (status === 'differs') throw error;
    this.wroteBaseline = true;
    return { missing: error };
  }
}
