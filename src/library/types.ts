/// <reference types="node" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />

/** What a game answers is known only to that game. Give a method a type argument to say what you expect. */
// biome-ignore lint/suspicious/noExplicitAny: with unknown, every use of a result would need a cast.
export type Result = Record<string, any>;

/** A game as the config file describes it. */
export interface GameEntry {
  /** Names its folder under the config folder, and its traces. Default `library`. */
  id?: string;
  target?: string;
  args?: string[];
  [key: string]: unknown;
}

export interface ConnectOptions {
  /** Default `$GABS_CONFIG_DIR`, or `~/.gabs`. */
  configDir?: string;
  /** Seconds to wait for the game's bridge. */
  timeout?: number;
  /** Gives up the start. */
  signal?: AbortSignal;
}

export interface LaunchOptions extends ConnectOptions {
  profile?: string;
  launchInputs?: Record<string, unknown>;
  /** A folder that is copied into the game's fresh `${dataDir}`. It is never changed. */
  fixture?: string;
  /** In an engine with frames: seeds every random source and fixes the clock. */
  seed?: number;
  /** In an engine with frames: stops before the first frame. */
  frozen?: boolean;
  /** Godot: starts in this scene. */
  scene?: string;
  /** A checkpoint's name, or a scenario file, whose steps are played first. */
  checkpoint?: string;
}

export interface Cancellable {
  signal?: AbortSignal;
}

export interface CallOptions extends Cancellable {
  /** JMESPath. A result that is not an object comes as `{ value }`. */
  select?: string;
  /** Only what changed since the same call. */
  delta?: boolean;
  /** Fields that a delta leaves out. */
  ignore?: string[];
  /** Seconds, default 30. */
  timeout?: number;
}

export interface StateOptions extends Omit<CallOptions, 'timeout'> {
  components?: string[];
  playerId?: string;
  preset?: 'compact' | 'full';
  /** Updates to write instead. */
  set?: Record<string, unknown>;
}

/** Exactly one of `event`, `tool`, `state`, `log` and `status`. */
export interface WaitOptions extends Cancellable {
  /** A channel's glob. It looks back to the last call. */
  event?: string;
  /** A game tool to poll, with `arguments`. */
  tool?: string;
  arguments?: Record<string, unknown>;
  state?: boolean;
  /** Text in a line of the game's logs. */
  log?: string;
  status?: string;
  /** JMESPath on the payload, result or state. */
  until?: string;
  select?: string;
  cursor?: number;
  /** Seconds, default 30. */
  timeout?: number;
}

export interface EventsOptions extends Cancellable {
  channels?: string[];
  /** 0 is the beginning. Default: after the last read. */
  cursor?: number;
  limit?: number;
  subscribe?: string[];
  unsubscribe?: string[];
}

export interface LogsOptions extends Cancellable {
  cursor?: number;
  lines?: number;
  contains?: string;
  /** The launch before. */
  previous?: boolean;
  /** One of the game's `logFiles`. */
  file?: string;
}

export interface RestartOptions extends Cancellable {
  timeout?: number;
  /** Kill it if it will not stop. */
  force?: boolean;
  /** In a seeded game: plays back to the same frame, or to this one. A negative one counts back from now. */
  replay?: boolean | number;
  /** A checkpoint's name, or a scenario file, whose steps are played first. */
  checkpoint?: string;
}

export interface EventsResult extends Result {
  events: { seq: number; channel: string; at: string; payload: Result[string] }[];
  cursor: number;
}

export interface LogsResult extends Result {
  text: string;
  cursor: number;
}

/** A running game. Each method resolves to what `gabs call` would print, and a failure throws a `GabsError`. */
export interface Game extends AsyncDisposable {
  readonly id: string;
  /** Calls one of the game's tools, or a `games_*` tool. */
  call<T = Result>(tool: string, args?: object, options?: CallOptions): Promise<T>;
  state<T = Result>(options?: StateOptions): Promise<T>;
  wait<T = Result>(options: WaitOptions): Promise<T>;
  events(options?: EventsOptions): Promise<EventsResult>;
  logs(options?: LogsOptions): Promise<LogsResult>;
  /** What the game shows, from its own capture tool or its window. */
  screenshot(): Promise<Buffer>;
  /** The game keeps its `${dataDir}`, its seed and its frozen state. */
  restart(options?: RestartOptions): Promise<Result>;
  /** Ends the game, by force if it must. It may be called again, and on a game that has crashed. */
  stop(): Promise<Result>;
  /** Copies the latest launch's trace into `folder`, for `gabs view`. False if traces are off. */
  saveTrace(folder: string): Promise<boolean>;
  /** Stops a game that was launched, and lets go of one that was joined. `await using` calls it. */
  close(): Promise<void>;
}
