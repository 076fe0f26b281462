import { setImmediate } from 'node:timers/promises';
import { isObject, toJson } from '../../base/json.ts';
import { Notifier } from '../../base/waiting.ts';
import { compilePattern } from '../../config/inputs.ts';
import { keepStart } from '../cuts.ts';
import { LogFollower } from '../follower.ts';
import type { GameLogs } from '../game-logs.ts';
import type { Positions } from '../log-file.ts';
import { CHUNK_BYTES } from '../reader.ts';
import { isMachineNoise, MAY_HOLD_ERROR } from './forms.ts';
import { ErrorParser, LINE_BYTES, type Occurrence, STACK_LINES } from './parser.ts';
import { type ErrorMark, type GameError, RAISED, Tally } from './tally.ts';

const LAST_CHUNKS = 4;
/** A game that floods its log gets this much of the server's time at once. */
const CATCH_UP_MS = 100;

type Test = (text: string) => boolean;

function anyOf(patterns: string[] | undefined): Test | undefined {
  const compiled = patterns?.map(compilePattern);
  return compiled && ((text) => compiled.some((pattern) => pattern.matcher(text).find()));
}

/** A game's errors, from its logs and from its mod. It outlives launches, and reading consumes nothing. */
export class ErrorLog {
  /** Tells of each distinct error once for each read, with how many more times it has happened. */
  readonly found = new Notifier<GameError>();
  /** Where the current launch began. */
  launchMark: ErrorMark;
  /** The furthest that any caller has been told. */
  reported: ErrorMark | undefined;

  /**
   * Whether the mod sends every error itself. The usual forms are then not looked for, since the output has the
   * engine's noise too. While that is not known, the logs wait.
   */
  modTellsAll: boolean | undefined = false;

  readonly #tally = new Tally();
  readonly #parsers = new Map<string, ErrorParser>();
  #follower: LogFollower | undefined;
  #announced: ErrorMark;
  #rules: { key: string; match?: Test; ignore?: Test } = { key: '' };

  constructor(private readonly logs: GameLogs) {
    this.launchMark = this.#announced = this.#tally.mark();
  }

  /** How far the logs have been read. */
  get positions(): Positions {
    return this.#follower?.positions ?? {};
  }

  /** Follows a launch's logs, by default from its beginning. */
  begin(from?: Positions): void {
    this.#tally.beginLaunch();
    this.#parsers.clear();
    this.#follower = new LogFollower(this.logs, from);
    this.launchMark = this.reported = this.mark();
  }

  /** Reads what is left of a launch, which includes a line that it never finished. */
  end(): void {
    // A game that has just flooded its log must not hold up the server, and its last words matter most.
    this.#follower?.skipToLast(LAST_CHUNKS * CHUNK_BYTES);
    this.modTellsAll ??= false;
    for (let reads = 0; reads <= LAST_CHUNKS && this.poll(); ) reads++;
    this.#read(true);
    this.#follower = undefined;
  }

  /** Reads one chunk of each log, and says whether there was anything. It is cheap when there is not. */
  poll(): boolean {
    if (this.modTellsAll === undefined || !this.#follower?.hasNews()) return false;
    this.#read(false);
    return true;
  }

  /** Reads on for a moment, which is enough unless there is a flood. */
  catchUp(): void {
    const until = Date.now() + CATCH_UP_MS;
    while (this.poll() && Date.now() < until);
  }

  /** Reads all that the logs hold by now. */
  async collect(signal: AbortSignal): Promise<void> {
    const target = this.logs.files.map((file) => ({ file, end: file.look().end }));
    const isBehind = (): boolean =>
      target.some(({ file, end }) => (this.positions[file.path]?.offset ?? 0) < end);
    while (this.poll() && isBehind()) {
      await setImmediate();
      signal.throwIfAborted();
    }
  }

  /** Takes what a mod has sent on `error/raised`. A `count` stands for repeats that it has folded into one. */
  raise(payload: unknown): void {
    const {
      text = toJson(payload ?? null),
      file,
      line,
      stack,
      count,
    } = isObject(payload) ? payload : { text: payload };
    const frames = [stack ?? []].flat().flatMap((frame) => asText(frame).split('\n'));
    this.#refreshRules();
    this.#add(
      RAISED,
      {
        text: keepStart(asText(text).trim() || 'An error with no text', LINE_BYTES),
        file: typeof file === 'string' && file !== '' ? keepStart(file, LINE_BYTES) : undefined,
        line: Number(line) > 0 ? Number(line) : undefined,
        stack:
          frames
            .slice(0, STACK_LINES)
            .map((frame) => keepStart(frame.trim(), LINE_BYTES))
            .join('\n') || undefined,
      },
      Number.isSafeInteger(count) ? Math.max(1, count as number) : 1,
    );
    this.#announce();
  }

  mark(): ErrorMark {
    return this.#tally.mark();
  }

  /** The errors since the mark, not masked, and how many more there were that are no longer kept. */
  since(mark: ErrorMark = this.launchMark): { errors: GameError[]; dropped: number } {
    return this.#tally.since(mark);
  }

  #read(hasEnded: boolean): void {
    const batches = this.#follower?.read(hasEnded) ?? [];
    if (batches.length > 0) this.#refreshRules();

    for (const { file, lines, dropped } of this.modTellsAll && !this.#rules.match ? [] : batches) {
      const parser = this.#parsers.get(file.path) ?? new ErrorParser();
      this.#parsers.set(file.path, parser);
      if (dropped > 0) this.#tally.addUnread();
      if (!parser.isInError && !this.#rules.match && !MAY_HOLD_ERROR.test(lines.join('\n'))) continue;

      for (const error of parser.read(lines, this.#rules.match)) this.#add(file.path, error);
    }
    // While there is more to read, the last error's stack may go on in it.
    for (const [path, parser] of hasEnded || !this.#follower?.hasNews() ? this.#parsers : [])
      for (const error of parser.flush(hasEnded)) this.#add(path, error);
    this.#announce();
  }

  #add(source: string, error: Occurrence, times = 1): void {
    const { text, file, stack } = error;
    const parts = [text, file, ...(stack?.split('\n') ?? [])].filter((part) => part !== undefined);
    if (parts.slice(0, 3).some(isMachineNoise) || parts.some((part) => this.#rules.ignore?.(part))) return;
    this.#tally.add(error, source, times);
  }

  #refreshRules(): void {
    const { match, ignore } = this.logs.game()?.errors ?? {};
    const key = toJson([match, ignore]);
    if (key !== this.#rules.key) this.#rules = { key, match: anyOf(match), ignore: anyOf(ignore) };
  }

  #announce(): void {
    const { errors } = this.since(this.#announced);
    this.#announced = this.mark();
    for (const error of errors) this.found.notify(error);
  }
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : toJson(value ?? null));
