import * as z from 'zod';
import type { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import type { Caller } from '../session/call.ts';
import type { BootWait } from '../session/lifecycle/boot.ts';
import type { Session } from '../session/session.ts';
import type { Sessions } from '../session/sessions.ts';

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
  warnings?: string[];
  images?: Buffer[];
  /** Compact it, unless the caller selects or asks for a delta. */
  compact?: boolean;
  /** What was asked, for finding the last answer to the same question. Such a value is searched for images too. */
  question?: unknown;
  /** Where the whole of it can already be read. */
  keptAt?: string;
  maxBytes?: number;
}

/** An output after shaping, before the size cap. */
export interface ShapedResult extends ToolOutput {
  /** The whole value after `select`: what `expect` and `save` see. */
  seen: unknown;
  /** `value` as JSON, if that has been worked out already. */
  json?: string;
  error?: GabsError;
  /** The game that the call went to. */
  session?: Session;
}

export interface InvokeOptions {
  shaping?: Shaping;
  /** A poll or an invariant: it leaves no baseline, and event waits do not look back to it. */
  passive?: boolean;
  /** Ends the call sooner than the request's own signal. */
  signal?: AbortSignal;
  /** Seconds, for a tool that has no such argument of its own. */
  timeout?: number;
}

/** What every route into the tools supplies. */
export interface Request {
  sessions: Sessions;
  signal: AbortSignal;
  /** How long a start waits for the bridge. MCP clients time out, so the default is brief. */
  startWait?: BootWait;
  /** How long a call waits for a bridge that is booting. */
  bridgeWaitMs?: number;
  /** Nobody pays by the token, so there is no size cap. */
  uncapped?: boolean;
  allow?(ms: number): void;
}

export interface Context extends Request, Caller {
  allow(ms: number): void;
  passive: boolean;
  /** Names the game that this call goes to, whose events then ride on the result. */
  bind(session: Session): void;
  invoke(name: string, args: JsonObject, options?: InvokeOptions): Promise<ShapedResult>;
  findTool(name: string): Tool | undefined;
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
