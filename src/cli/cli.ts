import type { Command } from 'commander';
import type { JsonObject } from '../base/json.ts';
import { toJson } from '../base/json.ts';
import type { Backoff } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import type { Reply } from '../calls/reply/reply.ts';
import type { CallerTraits, Shaping } from '../calls/tool.ts';
import { resolveConfigDir } from '../config/paths.ts';
import { ConfigStore } from '../config/store.ts';
import type { GameError } from '../logs/errors/tally.ts';
import { SESSION_DEFAULTS } from '../session/host.ts';
import { type SessionOptions, Sessions } from '../session/sessions.ts';
import { visibleText } from '../shape/visible.ts';
import { createAgent, TOOL_NAMES } from '../tools/registry.ts';

export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

export interface GlobalFlags {
  configDir?: string;
  json?: boolean;
  grace?: number;
  reconnectBackoff?: Backoff;
  addr?: string;
  http?: string;
}

export interface Interrupts {
  /** Aborts on the first SIGINT, SIGTERM or SIGHUP. */
  signal: AbortSignal;
  /** Aborts on the second. */
  hurry: AbortSignal;
}

/** What a command works with. One per run of the program. */
export class Cli {
  exitCode: number = EXIT.success;
  #sessions: Sessions | undefined;
  #agent: Agent | undefined;

  constructor(
    private readonly program: Command,
    readonly interrupts: Interrupts,
  ) {}

  get flags(): GlobalFlags {
    return this.program.opts();
  }

  get signal(): AbortSignal {
    return this.interrupts.signal;
  }

  get sessionOptions(): SessionOptions {
    const { grace = SESSION_DEFAULTS.graceMs, reconnectBackoff = SESSION_DEFAULTS.backoff } = this.flags;
    return { graceMs: grace, backoff: reconnectBackoff, reservedNames: TOOL_NAMES };
  }

  get sessions(): Sessions {
    this.#sessions ??= new Sessions(
      new ConfigStore(resolveConfigDir(this.flags.configDir)),
      this.sessionOptions,
    );
    return this.#sessions;
  }

  call(tool: string, args: JsonObject, traits: CallerTraits = {}, shaping?: Shaping): Promise<Reply> {
    this.#agent ??= createAgent(this.sessions, { name: 'command line', uncapped: true });
    return this.#agent.call(tool, args, { ...traits, signal: this.signal, shaping });
  }

  /** Prints lines in which a game's or a config's control characters cannot act on the terminal. */
  print(...lines: string[]): void {
    if (lines.length > 0) process.stdout.write(`${visibleText(lines.join('\n'))}\n`);
  }

  printJson(value: unknown): void {
    process.stdout.write(`${toJson(value, process.stdout.isTTY ? 2 : undefined)}\n`);
  }

  warn(...warnings: unknown[]): void {
    for (const warning of warnings.flat())
      if (warning) process.stderr.write(`warning: ${visibleText(String(warning))}\n`);
  }

  /** The errors that come with a result are told only once, so they must not be passed over. */
  #warnOfErrors(value: unknown): void {
    const { errors = [] } = (value as { _gabs?: { errors?: GameError[] } } | undefined)?._gabs ?? {};
    this.warn(
      errors.map(({ text, count }) => `The game reported: ${text}${count > 1 ? ` (${count} times)` : ''}`),
    );
  }

  /** Prints `value` as JSON if that was asked for, and otherwise the lines. */
  succeed(value: unknown, lines: () => string[]): void {
    if (!this.flags.json) this.#warnOfErrors(value);
    if (this.flags.json) this.printJson(value);
    else this.print(...lines());
  }

  fail(value: JsonObject, exitCode: number = EXIT.failure): void {
    this.exitCode = exitCode;
    if (this.flags.json) this.printJson(value);
    else process.stderr.write(`${visibleText(failureLines(value).join('\n'))}\n`);
  }

  report({ value, isError }: Reply, lines: (value: JsonObject) => string[]): void {
    if (isError) this.fail(value);
    else this.succeed(value, () => lines(value));
  }

  async leave(): Promise<void> {
    await this.#agent?.close();
    await this.#sessions?.leave(this.interrupts.hurry);
  }
}

const COMMAND_OF: Record<string, string> = {
  games_list: 'list',
  games_show: 'show',
  games_status: 'status',
  games_start: 'start',
  games_stop: 'stop',
  games_kill: 'kill',
  games_restart: 'restart',
  games_logs: 'logs',
  games_tool_names: 'tools',
};

/** A next action as a command line, where there is one. */
function commandFor({ command, tool, arguments: args }: JsonObject): string | undefined {
  const verb = COMMAND_OF[String(tool)];
  if (!verb) return command as string | undefined;

  const { gameId = '', brief: _brief, ...flags } = args as JsonObject;
  const words = Object.entries(flags).map(
    ([name, value]) => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}${value === true ? '' : ` ${value}`}`,
  );
  return ['gabs games', verb, gameId, ...words].filter(Boolean).join(' ');
}

function failureLines({
  code,
  message,
  gabpError,
  outputTail,
  stderrTail,
  lastExit,
  nextActions,
}: JsonObject): string[] {
  const tail = outputTail ?? stderrTail ?? (lastExit as JsonObject | undefined)?.outputTail;
  const next = ((nextActions ?? []) as JsonObject[]).flatMap((action) =>
    commandFor(action) ? `  ${action.reason}: ${commandFor(action)}` : [],
  );
  return [
    `${code}: ${message ?? `The game started, but its bridge has not answered. ${gabpError}`}`,
    ...(tail ? [String(tail).replace(/^/gm, '  | ')] : []),
    ...next,
  ];
}
