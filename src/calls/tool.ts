import * as z from 'zod';
import type { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import type { Disposer } from '../base/waiting.ts';
import type { Caller } from '../session/call.ts';
import type { BootWait } from '../session/lifecycle/boot.ts';
import type { Session } from '../session/session.ts';
import type { Sessions } from '../session/sessions.ts';
import type { PlaytestNotes } from './playtest-notes.ts';
import type { KeptResults } from './reply/kept-results.ts';
import type { View } from './view/view.ts';

/** What a tool does to the world. MCP's hints follow from it. */
export type Effect = 'reads' | 'starts' | 'changes';

export const shapingSchema = z.strictObject({
  select: z.string().optional().describe('JMESPath, e.g. units[?hp < `5`].id'),
  delta: z.boolean().optional().describe('Only what changed since the same call'),
  ignore: z.array(z.string()).optional().describe('Fields a delta leaves out'),
  maxBytes: z.int().min(0).optional().describe('Size cap; 0 lifts it'),
  images: z.enum(['inline', 'path']).optional(),
});

export type Shaping = z.infer<typeof shapingSchema>;

export const gameId = z.string().min(1);
export const optionalGameId = z.string().optional();
export const jsonObject = z.record(z.string(), z.unknown());

const LONGEST_WAIT_MS = 24 * 3600 * 1000;

/** As in Go GABS, zero or less means the default. */
export function msOf(seconds: number | undefined): number | undefined {
  return seconds !== undefined && seconds > 0 ? Math.min(seconds * 1000, LONGEST_WAIT_MS) : undefined;
}

/** What a handler returns: plain data, and a few facts about it. */
export interface ToolOutput {
  value: unknown;
  /** The game's own data, which is passed on unmasked. */
  fromGame?: boolean;
  /** Set when `value` itself describes a failure. */
  failure?: string;
  /** Set when that failure is one of GABS's own. */
  error?: GabsError;
  warnings?: string[];
  /** Says which argument the tool does not declare, which may be why the call failed. */
  misnamed?: string;
  images?: Buffer[];
  /** Compact it, unless the caller selects or asks for a delta. */
  compact?: boolean;
  /** What was asked, for finding the last answer to the same question. Such a value is searched for images too. */
  question?: unknown;
  /** The arguments that would repeat the call in another launch, if its own would not. */
  repeatable?: JsonObject;
  /** The tool only reads. */
  isLook?: boolean;
  /** Where the whole of it can already be read. */
  keptAt?: string;
  maxBytes?: number;
  /** Each `select` that has been applied, in order, with the value that it was applied to. */
  selections?: { source: string; from: unknown }[];
}

/** An output after shaping, before the size cap. */
export interface ShapedResult extends ToolOutput {
  /** The whole value after `select`, unmasked: what `expect` and `save` see. */
  seen: unknown;
  /** `value` as JSON, if that has been worked out already. */
  json?: string;
  /** Set when `value` is a delta: what it leads to. */
  whole?: unknown;
  /** For a delta that had to be cut: leaves what was not shown for the next. */
  showOnly?(shown: unknown): void;
  /** The game that the call went to. */
  session?: Session;
}

/** What a step made of its call. */
export interface StepVerdict {
  step: { source: JsonObject; name?: string };
  /** Why the step failed, if it did. */
  error?: GabsError;
}

/** A result whose effects on the caller's view wait in a branch. One that is never settled has none. */
export interface PendingResult extends ShapedResult {
  callId: string;
  view: View;
  /** `shown` is false if the caller gets something else in its place. */
  settle(shown: boolean): Disposer;
  /** Puts a call that `isStep` in the trace. */
  record(verdict: StepVerdict): void;
}

export interface InvokeOptions {
  shaping?: Shaping;
  /** A poll or an invariant: it leaves no baseline, and event waits do not look back to it. */
  passive?: boolean;
  /** Its step records it, with the verdict. */
  isStep?: boolean;
  /** Ends the call sooner than the request's own signal. */
  signal?: AbortSignal;
  /** Seconds, for a tool that has no such argument of its own. */
  timeout?: number;
}

/** How patient a caller is. */
export interface CallerTraits {
  /** How long a start waits for the bridge. MCP clients time out, so the default is brief. */
  startWait?: BootWait;
  /** How long a call waits for a bridge that is booting. */
  bridgeWaitMs?: number;
  /** Nobody pays by the token, so there is no size cap, or with `unless configured` no default one. */
  uncapped?: boolean | 'unless configured';
}

/** A key or a button that a caller has left down. */
export interface Held {
  gameId: string;
  launch: number;
  tool: string;
  release: JsonObject;
}

/** One call of one Agent. */
export interface Request extends CallerTraits {
  caller: string;
  sessions: Sessions;
  kept: KeptResults;
  view: View;
  /** The caller's playtests, by game. */
  notes: Map<string, PlaytestNotes>;
  held: Map<string, Held>;
  signal: AbortSignal;
  findTool(name: string): Tool | undefined;
  allow?(ms: number): void;
}

export interface Context extends Request, Caller {
  allow(ms: number): void;
  passive: boolean;
  /** Joins this call's record in the trace to what an engine's journal has of it. */
  callId: string;
  /** Names the game that this call goes to, whose events then come with the result. */
  bind(session: Session): void;
  invoke(name: string, args: JsonObject, options?: InvokeOptions): Promise<PendingResult>;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  effect: Effect;
  input: Input;
  /** Its input includes the shaping arguments. */
  shaped?: boolean;
  run(args: z.infer<Input>, context: Context): Promise<ToolOutput>;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool;
}

/** The wait that the caller asked for, which then also extends the request's deadline, or else the default. */
export function waitMs(seconds: number | undefined, defaultMs: number, context: Context): number {
  const asked = msOf(seconds);
  if (asked !== undefined) context.allow(asked);
  return asked ?? defaultMs;
}
