import type { Disposer } from '../../base/waiting.ts';
import type { EventMode } from '../../config/schema.ts';
import type { ErrorMark } from '../../logs/errors/tally.ts';
import type { LogMark } from './log-mark.ts';
import { type Ranges, union, without } from './ranges.ts';

/** Where the event log and the output stood in one launch. */
export interface Mark {
  launch: number;
  event: number;
  log: LogMark;
}

/** What a caller has done with a game. */
interface Done {
  /** As its last call was sent. */
  mark?: Mark;
  eventMode?: EventMode;
  /** Greater for a game that it dealt with later. */
  usedAt?: number;
}

/** Which events it has been shown, in each way. */
interface SeenEvents {
  /** By games_events. */
  read: Ranges;
  /** Attached to a result. */
  attached: Ranges;
  /** As the match of a wait: one event satisfies one wait. */
  awaited: Ranges;
}

/** What else it has been shown. */
interface Shown {
  /** The version of the attention item. */
  attention?: string;
  errors?: ErrorMark;
  /** The signatures that a start listed. */
  tools?: string;
  /** Those of the connection, which has the same list for as long as it lasts. */
  bridgeWarnings?: readonly string[];
}

export type GameView = Readonly<Done & SeenEvents & Shown>;

type Edit = (view: GameView) => Partial<GameView>;

interface Change {
  gameId: string;
  apply: Edit;
  /** Absent for what the caller did, which stays done whatever it was shown. */
  undo?: Edit;
}

export interface Baselines {
  get(key: string): string | undefined;
  /** Without `json`, forgets it. */
  set(key: string, json: string | undefined): void;
}

const NOTHING_SEEN: GameView = { read: [], attached: [], awaited: [] };

/**
 * What one caller knows of its games. A call works on a branch, and the branch changes its parent only when it is
 * settled, so that a reply which never arrives costs the caller nothing.
 */
export class View {
  readonly #games = new Map<string, GameView>();
  #changes: Change[] = [];
  /** `basedOn` is the baseline that a delta was worked out from. */
  readonly #baselines = new Map<string, { json: string | undefined; basedOn?: string }>();

  constructor(private readonly parent: View | Baselines) {}

  branch(): View {
    return new View(this);
  }

  of(gameId: string): GameView {
    if (!(this.parent instanceof View)) return this.#games.get(gameId) ?? NOTHING_SEEN;
    let view = this.parent.of(gameId);
    for (const change of this.#changes)
      if (change.gameId === gameId) view = { ...view, ...change.apply(view) };
    return view;
  }

  note(gameId: string, done: Done): void {
    this.#change({ gameId, apply: () => done });
  }

  show(gameId: string, shown: Shown): void {
    const view = this.of(gameId);
    const before = Object.fromEntries(Object.keys(shown).map((key) => [key, view[key as keyof Shown]]));
    this.#change({ gameId, apply: () => shown, undo: () => before });
  }

  /** Adds `seen` and removes `unseen`. Calls overlap, so a change is a difference rather than a new position. */
  showEvents(gameId: string, way: keyof SeenEvents, seen: Ranges, unseen: Ranges = []): void {
    const added = without(seen, this.of(gameId)[way]);
    if (added.length === 0 && unseen.length === 0) return;
    this.#change({
      gameId,
      apply: (view) => ({ [way]: without(union(view[way], added), unseen) }),
      undo: (view) => ({ [way]: without(view[way], added) }),
    });
  }

  baseline(key: string): string | undefined {
    if (!(this.parent instanceof View)) return this.parent.get(key);
    return this.#baselines.has(key) ? this.#baselines.get(key)?.json : this.parent.baseline(key);
  }

  setBaseline(key: string, json: string | undefined, basedOn?: string): void {
    if (!(this.parent instanceof View)) this.parent.set(key, json);
    // A chain of deltas stands on whatever its first link stood on.
    else
      this.#baselines.set(key, {
        json,
        basedOn: basedOn && (this.#baselines.get(key) ?? { basedOn }).basedOn,
      });
  }

  /** For a result that was cut short, which the caller has therefore not been shown. */
  dropBaselines(): void {
    this.#baselines.clear();
  }

  /** Whether another reply has moved a baseline since this branch worked out a delta from it. */
  get isStale(): boolean {
    return [...this.#baselines.keys()].some((key) => this.#isStale(key));
  }

  /** Passes on what the caller did and, if it was `shown` the result, what it saw. Returns the way to take that back. */
  settle(shown: boolean): Disposer {
    const parent = this.parent as View;
    const changes = this.#changes.filter(({ undo }) => shown || !undo);
    const keys = shown ? [...this.#baselines.keys()] : [];
    for (const [key, { json, basedOn }] of shown ? this.#baselines : [])
      parent.setBaseline(key, this.#isStale(key) ? undefined : json, basedOn);
    for (const change of changes) parent.#change(change);
    this.#changes = [];
    this.#baselines.clear();

    return () => {
      for (const { gameId, undo } of changes.toReversed()) if (undo) parent.#change({ gameId, apply: undo });
      // The caller may have dropped the reply or not, so its next delta is the whole value.
      for (const key of keys) parent.setBaseline(key, undefined);
    };
  }

  #isStale(key: string): boolean {
    const basedOn = this.#baselines.get(key)?.basedOn;
    return basedOn !== undefined && basedOn !== (this.parent as View).baseline(key);
  }

  #change(change: Change): void {
    if (this.parent instanceof View) {
      this.#changes.push(change);
      return;
    }
    const view = this.of(change.gameId);
    this.#games.set(change.gameId, { ...view, ...change.apply(view) });
  }
}
