import type { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import type { Game } from '../config/schema.ts';

/** What one of the common tools is for, so that no code needs its name. */
export type ToolRole =
  | 'capture'
  | 'text'
  | 'look'
  | 'windows'
  | 'step'
  | 'clock'
  | 'eval'
  | 'key'
  | 'type'
  | 'action'
  | 'mouse'
  | 'gamepad'
  | 'touch'
  | 'sequence';

/** Under this key, a result has the arguments that would repeat its call in another launch, if its own would not. */
export const REPEATABLE: unique symbol = Symbol('repeatable');

export interface GameTool {
  /** Exactly as the game spells it; mods look tools up by this text. */
  name: string;
  description: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  tags: string[];
  role?: ToolRole;
  /** The texts among these arguments that must never be shown. */
  secrets?(args: JsonObject): string[];
  /** What a call leaves down or lets go, by the tool that holds it. `release` is the arguments that undo it, if it stays down. */
  holds?(args: JsonObject): { tool: string; what: string; release?: JsonObject }[];
  /** The other tools whose work a call with these arguments does. The policy must allow them too. */
  implies?(args: JsonObject): string[];
}

export interface GameResource {
  uri: string;
  name: string;
  description?: string;
  mimeType?: string;
}

export interface ResourceContent {
  /** Bytes, text or any JSON value. */
  content: unknown;
  mimeType?: string;
}

export interface Protocol {
  wire: string;
  schemaVersion?: string;
  app?: unknown;
  extensions?: JsonObject;
}

export interface AttentionItem extends JsonObject {
  attentionId: string;
  state: string;
  blocking: boolean;
  summary: string;
}

export interface AttentionSource {
  /** The channels that keep the current item up to date; empty if the game has to be asked. */
  readonly channels: readonly string[];
  current(signal: AbortSignal): Promise<AttentionItem | null>;
  acknowledge(
    id: string,
    signal: AbortSignal,
  ): Promise<{ acknowledged: boolean; current: AttentionItem | null }>;
}

export interface EventSource {
  /** The channels that the game advertises. */
  readonly channels: readonly string[];
  /** Both return the channels for which the request took effect. */
  subscribe(channels: string[], signal: AbortSignal): Promise<string[]>;
  unsubscribe(channels: string[], signal: AbortSignal): Promise<string[]>;
}

/** Takes GABP's parameters and gives GABP's reply, `{state, timestamp}`. */
export interface StateSource {
  get(params: JsonObject, signal: AbortSignal): Promise<unknown>;
  set(params: JsonObject, signal: AbortSignal): Promise<unknown>;
}

export interface ResourceSource {
  list(signal: AbortSignal): Promise<GameResource[]>;
  read(uri: string, signal: AbortSignal): Promise<ResourceContent>;
}

/** A way in which a game departs from its protocol. */
export interface Departure {
  severity: 'error' | 'warning';
  message: string;
}

export interface BridgeListener {
  event(channel: string, payload: unknown): void;
  attention(item: AttentionItem): void;
}

export interface Closure {
  /** What the pending requests were rejected with. */
  error: GabsError;
  /** Whether to dial again unasked. A player who quit a MUD should stay out until the next call. */
  redial: boolean;
}

/**
 * One connection to a game, ready for use. Every method rejects with the signal's reason once it
 * aborts, with `unsupported` if the game lacks the feature, and with `connection_lost` on closure.
 */
export interface Bridge {
  readonly protocol: Protocol;
  /** Resolves once, however the connection ends. */
  readonly closed: Promise<Closure>;

  listTools(signal: AbortSignal): Promise<GameTool[]>;
  /** `onSent` fires just before the call goes on the wire; from then on it may have run. `id` is the trace's. */
  call(
    name: string,
    args: JsonObject,
    signal: AbortSignal,
    onSent: () => void,
    id?: string,
  ): Promise<unknown>;
  /** Gives calls in flight up to `graceMs`, then closes. */
  close(graceMs: number): Promise<void>;

  /** What was doubtful about making this connection. Each caller is told once. */
  readonly warnings?: readonly string[];
  readonly capabilities?: JsonObject;
  /** The arguments, folder and variables that the mod says it has. They may hold secrets. */
  readonly observed?: JsonObject;
  readonly events?: EventSource;
  readonly state?: StateSource;
  readonly resources?: ResourceSource;
  readonly attention?: AttentionSource;
  /** Asks the game to close, as its window's button would, also if it is frozen. Resolves once it has the request. */
  askToClose?(signal: AbortSignal): Promise<void>;
  /** Runs the frame on which the game sees the end of its last input, if that has not run yet. */
  finishInput?(signal: AbortSignal): Promise<void>;
  /** Resolves once the game's main loop has come round, even while an earlier call is running frames. */
  awaitLoop?(signal: AbortSignal): Promise<void>;
  /** A round trip that changes nothing, for a protocol in which listing the tools is none. */
  ping?(signal: AbortSignal): Promise<void>;
  /** For how long an answer has been owed with nothing heard from the game; 0 if none is owed. */
  silentMs?(): number;
  /** Checks the game against its protocol, without changing anything in it. */
  audit?(signal: AbortSignal): Promise<Departure[]>;
}

export interface Endpoint {
  port: number;
  token: string;
}

/** A launch that is about to be spawned. */
export interface PendingLaunch {
  game: Game;
  /** The target, found on this machine. */
  executable: string;
  /** The game's folder under the config folder. Each parallel copy has its own. */
  folder: string;
  /** The folder for the game's saves, which exists. */
  dataDir: string;
  endpoint: Endpoint;
  seed?: number;
  frozen?: boolean;
  /** The folder for an engine's journal, if it is to keep one. */
  journal?: string;
  /** Steps take as long as they would for a player. */
  isRealSpeed?: boolean;
  /** Its pixels need not be drawn. */
  isUnseen?: boolean;
  /** Where an engine keeps pictures of its frames, and from which frame on. */
  film?: { folder: string; from: number };
  /** The folder that the engine's `probe` filled, and the file to which the game appends the probes that run. */
  coverage?: { probes: string; hits: string };
  /** The environment as the config makes it. */
  env: Record<string, string>;
}

/** A running game, as a bridge may know it. */
export interface RunningGame {
  /** As configured now. Read it for each call, so that edits apply. */
  config(): Game;
  folder: string;
  /** Nothing in Attach mode. Throws for a launch that GABS gave none. */
  endpoint(): Endpoint | undefined;
  /** The processes that are provably this launch's. */
  pids(signal: AbortSignal): Promise<number[]>;
}

/** One way to reach a game. */
export interface BridgeKind {
  /** Adds to the launch: its arguments come before the config's, and its variables after. `program` runs in place of the target. */
  prepare?(
    launch: PendingLaunch,
    signal: AbortSignal,
  ): Promise<{
    program?: string;
    args?: string[];
    env?: Record<string, string>;
    cwd?: string;
    warnings?: string[];
  }>;
  /**
   * One attempt; `signal` bounds the attempt, not the connection. A `bridge_not_connected` without
   * `retry: false` is worth trying again.
   */
  connect(game: RunningGame, listener: BridgeListener, signal: AbortSignal): Promise<Bridge>;
  /** The paths in `${dataDir}`, with forward slashes, that hold the engine's logs and caches. */
  notSaves?: (string | RegExp)[];
  /** As a tool's `secrets`, for a call that fails before there is a tool list. */
  secrets?(args: JsonObject): string[];
}

export interface GabpTarget {
  type: 'gabp';
  port: number;
  token: string;
  strict: boolean;
}
