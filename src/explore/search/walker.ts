// Makes the calls of one launch, and tells its tracker what came of each move.

import { isObject } from '../../base/json.ts';
import { atMost } from '../../base/waiting.ts';
import type { Size } from '../../bridge/play/driver.ts';
import { replayFolder } from '../../launch/saves/replay-folder.ts';
import { folded, type JournalLine } from '../../replay/journal.ts';
import type { StepOutcome } from '../../steps/engine.ts';
import type { Playing } from '../attempt.ts';
import type { Move } from '../move.ts';
import { probe } from '../probes.ts';
import { SeenValues } from '../seen-values.ts';
import { USUAL_SIZE } from '../sight.ts';
import type { Means } from '../strategy.ts';
import { entriesOf, framesOf, isPress, joined } from '../timed.ts';
import type { Place } from './archive/region.ts';
import { COST, lastMoveOf, movesOf } from './archive/route.ts';
import type { Knowledge } from './knowledge.ts';
import type { Effect } from './state/effect.ts';
import { hasGrabbed } from './state/grab.ts';
import { JournalReader } from './state/journal-reader.ts';
import type { Look, Screen } from './state/screens.ts';
import type { Sighted, Tracker } from './state/tracker.ts';

const LOOK_MS = 10_000;

export type Calls<Result> = AsyncGenerator<Move, Result, StepOutcome>;

export interface Made {
  move: Move;
  effect: Effect;
  wasRefused: boolean;
  /** Its press picked something up. */
  hasGrabbed?: boolean;
}

export class Walker {
  readonly seen = new SeenValues();
  look: Look = { items: [] };
  screen: Screen | undefined;
  /** Nothing more can be learnt from this launch. */
  isOver = false;
  /** The cost of its calls so far. */
  spent = 0;
  readonly #journal: JournalReader;
  /** The call that has not been answered, and whether it has marks. */
  #open: { call: Move; isMarked: boolean } | undefined;

  constructor(
    private readonly game: Playing,
    private readonly knowledge: Knowledge,
    private readonly means: Means,
    readonly tracker: Tracker,
    private readonly mayJoin: boolean,
  ) {
    this.#journal = new JournalReader(replayFolder(game.session.home));
  }

  /** Of the picture. */
  get size(): Size {
    const [width, height] = this.look.size ?? [USUAL_SIZE.width, USUAL_SIZE.height];
    return { width, height };
  }

  async begin(): Promise<void> {
    const sighted = await this.#sight(true);
    for (const line of this.#journal.read()) this.tracker.read(line);
    this.tracker.record(undefined, sighted);
    this.#noteScreen();
  }

  /** Replays a route as fast as it can, and sees only where it ends. */
  async *returnTo({ route, isSteady }: Place): Calls<void> {
    const moves = movesOf(route);
    let end = route;
    for (const call of this.mayJoin ? joined(moves) : moves) {
      const outcome = yield* this.#call(call, false);
      const last = lastMoveOf(route);
      if (call.id === last.id && ranLonger(call, outcome) && route.last)
        end = { ...route, last: { ...route.last, move: { ...last, endsCall: true } } };
    }
    const { screen = route.screen } = await this.#sight(false);
    for (const line of this.#journal.read()) this.tracker.read(line);
    this.tracker.arrive({ route: { ...end, screen }, isSteady });
    this.#noteScreen();
  }

  /** Makes moves, and sees each. */
  async *make(moves: Move[]): Calls<Made[]> {
    const { tracker, mayJoin } = this;
    const { codes } = this.means.probes;
    const isMidPress = this.knowledge.devices.pointer && moves.length === 1 && moves.every(isPress);
    const marks = { isMidPress, ...(Object.keys(codes).length > 0 && { probes: codes }) };
    const calls = mayJoin ? joined(moves, tracker.route.last?.move, marks) : moves;
    const made: Made[] = [];

    for (const call of calls) {
      const isMarked = call.parts !== undefined;
      const outcome = yield* this.#call(call, isMarked);
      const wasRefused = outcome.result.failure !== undefined;
      // One input that is refused would keep all that are joined to it from being replayed.
      this.isOver ||=
        (wasRefused && entriesOf(call) !== undefined) || outcome.result.failure === 'blocked_by_attention';
      if (this.isOver) break;

      const sizeBefore = String(this.look.size);
      const sighted = await this.#sight(!isMarked, isMarked || call === calls.at(-1));
      const parts = [...(call.parts ?? [call])];
      // The points of a call are those of the picture as it was when the call began.
      const endsCall = ranLonger(call, outcome) || String(this.look.size) !== sizeBefore;
      const last = { ...(parts.pop() as Move), endsCall: endsCall || undefined };
      const lines = this.#journal.read();
      const hasGrabbed = isMarked && isMidPress && this.#takePress(lines);
      const record = (move: Move, seen: Sighted): void =>
        void made.push({ move, wasRefused, hasGrabbed, effect: tracker.record(move, seen) });

      for (const line of lines) {
        tracker.read(line);
        this.isOver ||= line.full === true;
        const part = line.mark && parts.shift();
        if (part) record(part, { probed: line.mark });
        else if (line.mark) sighted.probed = line.mark;
      }
      // A journal that is full has no more marks.
      if (parts.length > 0) break;
      record(last, sighted);
      this.#noteScreen();
    }
    return made;
  }

  /** After a launch that ended in mid-call: the moves of that call which it did not get to. */
  unreached(): number {
    const { call, isMarked } = this.#open ?? {};
    const lines = this.#journal.read();
    this.tracker.frame = this.#journal.frame;
    const marks = lines.filter(({ mark }) => mark).length;
    return isMarked ? Math.max(0, (call?.parts?.length ?? 1) - marks - 1) : 0;
  }

  /** Folds the print from within a press into the next, since what is held is no state of the game. */
  #takePress(lines: JournalLine[]): boolean {
    const index = lines.findIndex(({ mark }) => mark);
    const [during, after] = lines.slice(index, index + 2);
    if (!during || !after) return false;
    lines.splice(index, 2, { ...during, ...after, print: folded(during.print ?? {}, after.print) });
    return hasGrabbed(during, after, this.tracker.state, this.knowledge.variables);
  }

  async *#call(call: Move, isMarked: boolean): Calls<StepOutcome> {
    this.#open = { call, isMarked };
    const outcome = yield call;
    this.#open = undefined;
    this.spent += COST.call + framesOf(call);
    if (!call.role && !outcome.result.failure) this.seen.addMove(call, outcome.result.seen);
    return outcome;
  }

  async #sight(mustProbe: boolean, mustLook = true): Promise<Sighted> {
    const { game, means } = this;
    const probed = mustProbe ? await probe(means.probes.codes, game) : undefined;
    const screen = mustLook ? await this.#lookAround() : undefined;
    return { screen, probed, hasNewLines: means.coverage.read(game.session) > 0 };
  }

  /** Whatever keeps the game from answering, the next move meets it too. */
  async #lookAround(): Promise<number | undefined> {
    const { agent, session, signal } = this.game;
    const shapes = this.knowledge.devices.pointer && !this.tracker.standing;
    const call = { gameId: session.id, tool: 'screen/look', arguments: { all: true, shapes } };
    const result = await atMost(LOOK_MS, [signal], (waiting) =>
      agent.invoke('games_call_tool', call, { passive: true, signal: waiting }),
    );
    const seen = result?.failure ? undefined : result?.seen;
    if (!isObject(seen) || !Array.isArray(seen.items)) return undefined;

    this.look = seen as unknown as Look;
    this.knowledge.controls.note(this.look);
    this.screen = this.knowledge.screens.of(this.look);
    return this.screen.number;
  }

  #noteScreen(): void {
    const { screen, tracker } = this;
    if (screen?.number === tracker.route.screen) screen.route ??= tracker.route;
  }
}

function ranLonger(call: Move, { result: { seen } }: StepOutcome): boolean {
  return (
    call.parts !== undefined && isObject(seen) && Number(seen.stepped ?? framesOf(call)) !== framesOf(call)
  );
}
