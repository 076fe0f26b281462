import type { JsonObject } from '../base/json.ts';
import { atMost } from '../base/waiting.ts';
import { UNCANCELLED } from '../session/run-claim.ts';
import type { Sessions } from '../session/sessions.ts';
import { dispatch, invoke } from './dispatch.ts';
import { KeptResults } from './reply/kept-results.ts';
import type { Reply } from './reply/reply.ts';
import type { CallerTraits, InvokeOptions, PendingResult, Request, Shaping, Tool } from './tool.ts';
import { span } from './view/ranges.ts';
import { View } from './view/view.ts';

const RELEASE_MS = 2000;

export interface AgentOptions extends CallerTraits {
  /** Who is calling, for the trace. */
  name: string;
  /** Callers in one process share this, and so its bound. */
  kept?: KeptResults;
}

export interface CallOptions extends CallerTraits {
  signal?: AbortSignal;
  shaping?: Shaping;
}

/** One caller: an MCP client, a command, a scenario attempt or a `launch()`. All that is its own lives here. */
export class Agent {
  readonly #request: Omit<Request, 'signal'>;

  constructor(sessions: Sessions, findTool: (name: string) => Tool | undefined, options: AgentOptions) {
    const { name, kept = new KeptResults(), ...traits } = options;
    const view = new View(kept.newBaselines());
    // What happened before it came does not come with its first result, though games_events has it.
    for (const { id, events } of sessions.all()) view.showEvents(id, 'attached', span(0, events.last));
    this.#request = {
      ...traits,
      caller: name,
      sessions,
      findTool,
      kept,
      view,
      notes: new Map(),
      held: new Map(),
    };
  }

  /** What it works with, for a route that does more than call tools. */
  get request(): Omit<Request, 'signal'> {
    return this.#request;
  }

  /** Never throws. Unless `signal` has aborted by the end, the reply counts as delivered. */
  call(
    tool: string,
    args: JsonObject,
    { shaping, signal = UNCANCELLED, ...traits }: CallOptions = {},
  ): Promise<Reply> {
    return dispatch({ ...this.#request, signal, ...traits }, tool, args, shaping);
  }

  /** A call whose result is not presented by itself, such as a step. It is the caller's to settle. */
  invoke(tool: string, args: JsonObject, options: InvokeOptions = {}): Promise<PendingResult> {
    return invoke({ signal: options.signal ?? UNCANCELLED, ...this.#request }, tool, args, options);
  }

  /** Lets go of the keys and buttons that it left down. The games keep running. */
  async close(): Promise<void> {
    const { held, sessions } = this.#request;
    const releases = [...held.values()].filter(({ gameId, launch }) => {
      const { run, launched } = sessions.of(gameId);
      return run?.isConnected && launched.number === launch;
    });
    held.clear();
    if (releases.length === 0) return;

    await atMost(RELEASE_MS, [], (signal) =>
      Promise.all(
        releases.map(({ gameId, tool, release }) =>
          this.invoke('games_call_tool', { gameId, tool, arguments: release }, { passive: true, signal }),
        ),
      ),
    );
  }
}
