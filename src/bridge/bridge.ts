import type { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';

export interface GameTool {
  /** Exactly as the game spells it; mods look tools up by this text. */
  name: string;
  description: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  tags: string[];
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
  readonly capabilities: JsonObject;
  /** The event channels that the game advertises. */
  readonly channels: readonly string[];
  readonly attention?: AttentionSource;
  /** Resolves once, however the connection ends. */
  readonly closed: Promise<Closure>;

  listTools(signal: AbortSignal): Promise<GameTool[]>;
  /** `onSent` fires when the call goes on the wire; from then on it may have run. */
  call(name: string, args: JsonObject, signal: AbortSignal, onSent: () => void): Promise<unknown>;
  /** Both return the channels for which the request took effect. */
  subscribe(channels: string[], signal: AbortSignal): Promise<string[]>;
  unsubscribe(channels: string[], signal: AbortSignal): Promise<string[]>;
  /** Takes GABP's parameters and gives GABP's reply, `{state, timestamp}`. */
  getState(params: JsonObject, signal: AbortSignal): Promise<unknown>;
  setState(params: JsonObject, signal: AbortSignal): Promise<unknown>;
  listResources(signal: AbortSignal): Promise<GameResource[]>;
  readResource(uri: string, signal: AbortSignal): Promise<ResourceContent>;

  /** For how long an answer has been owed with nothing heard from the game; 0 if none is owed. */
  silentMs(): number;
  /** Checks the game against its protocol, without changing anything in it. */
  audit(signal: AbortSignal): Promise<Departure[]>;
  /** Gives calls in flight up to `graceMs`, then closes. */
  close(graceMs: number): Promise<void>;
}

export interface GabpTarget {
  type: 'gabp';
  port: number;
  token: string;
  strict: boolean;
}

export interface MudTarget {
  type: 'mud';
  host: string;
  port: number;
  user?: string;
  password?: string;
  commandsPerRound?: number;
  denyCommands?: string[];
  prompts?: Partial<Record<'user' | 'password' | 'kick' | 'failed' | 'dropped', string>>;
}
