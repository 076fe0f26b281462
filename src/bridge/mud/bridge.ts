import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { closest } from '../../base/suggest.ts';
import { abortable, atMost, onAbort } from '../../base/waiting.ts';
import type {
  Bridge,
  BridgeListener,
  Closure,
  Departure,
  EventSource,
  GameTool,
  Protocol,
  StateSource,
} from '../bridge.ts';
import { dial } from '../dial.ts';
import { Audit } from './audit.ts';
import { assertEncodable, isUsableCharset } from './charset.ts';
import { MudConnection } from './connection.ts';
import { beaconOf, type GmcpMessage, StateTree } from './gmcp.ts';
import { Login } from './login.ts';
import { rememberPassword, withoutPasswords } from './passwords.ts';
import { asks, type Prompts, passwordInConnect, promptsOf } from './prompts.ts';
import { Rounds } from './rounds.ts';
import { Sender } from './sender.ts';
import type { MudTarget } from './target.ts';
import { joinOutput, maskOutput } from './text.ts';
import { asText, checkCommand, faultInLine, isOn, MUD_TOOLS } from './tools.ts';

const COMMANDS_PER_ROUND = 2;

/** One attempt to connect and log in. `signal` bounds that, not the life of the connection. */
export async function connectMud(
  target: MudTarget,
  listener: BridgeListener,
  signal: AbortSignal,
): Promise<Bridge> {
  const bridge = await dialMud(target, listener, signal);
  await bridge.enter(signal);
  return bridge;
}

/** The first half of `connectMud`, for a caller that reports the connection before the login. */
export async function dialMud(
  target: MudTarget,
  listener: BridgeListener,
  signal: AbortSignal,
): Promise<MudBridge> {
  rememberPassword(target.password);
  for (const key of ['user', 'password'] as const) {
    const fault = faultInLine(target[key] ?? '');
    if (fault) throw new GabsError('config_invalid', `The MUD's ${key} ${fault}. Correct it and try again.`);
  }
  if (target.encoding !== undefined && !isUsableCharset(target.encoding)) {
    const advice = 'Use a name such as utf-8, latin1, cp437, koi8-r, gbk or big5.';
    throw new GabsError(
      'config_invalid',
      `bridge.encoding "${target.encoding}" is no charset of a MUD. ${advice}`,
    );
  }

  const socket = await dial(target.host, target.port, signal);
  return new MudBridge(new MudConnection(socket, target), target, listener);
}

export class MudBridge implements Bridge {
  /** A MUD sends everything unasked. */
  readonly events: EventSource = {
    channels: ['mud/output', 'gmcp/*', 'beacon/*'],
    subscribe: async (channels) => channels,
    unsubscribe: async (channels) => channels,
  };
  readonly state: StateSource = {
    get: (params, signal) => this.#readState(params, signal),
    set: () =>
      Promise.reject(
        new GabsError('unsupported', "A MUD's state cannot be set. Send commands with mud/send."),
      ),
  };
  readonly capabilities = { events: this.events.channels };
  readonly closed: Promise<Closure>;

  readonly #state = new StateTree();
  readonly #audit = new Audit();
  readonly #prompts: Prompts;
  readonly #rounds: Rounds;
  readonly #sender: Sender;
  readonly #login: Login;

  constructor(
    private readonly connection: MudConnection,
    private readonly target: MudTarget,
    private readonly listener: BridgeListener,
  ) {
    this.#prompts = promptsOf(target);
    this.#rounds = new Rounds(target.commandsPerRound ?? COMMANDS_PER_ROUND);
    this.#sender = new Sender(connection, this.#rounds, this.#prompts.dropped);
    this.#login = new Login(connection, target);
    this.closed = new Promise((resolve) =>
      onAbort(connection.ended, () => resolve({ error: connection.ended.reason, redial: false })),
    );

    connection.gmcp.listen((message) => this.#receive(message));
    connection.oversized.listen((bytes) => this.#audit.note('oversized', `one of ${bytes} bytes`));
    connection.output.listen((pieces) => {
      const output = maskOutput(joinOutput(pieces));
      listener.event('mud/output', output);
    });
  }

  get protocol(): Protocol {
    return { wire: this.connection.negotiation.gmcp ? 'telnet+gmcp' : 'telnet' };
  }

  get warnings(): string[] {
    return this.#login.warnings;
  }

  /** Waits out the greeting and logs in, if there is an account. A failure closes the connection. */
  async enter(signal: AbortSignal): Promise<void> {
    try {
      await this.#login.run(signal);
    } catch (error) {
      this.connection.close('GABS gave up logging in to the MUD.');
      throw error;
    }
  }

  ping(signal: AbortSignal): Promise<void> {
    return this.connection.ping(signal);
  }

  async listTools(signal: AbortSignal): Promise<GameTool[]> {
    this.#assertOpen(signal);
    return MUD_TOOLS;
  }

  async call(name: string, args: JsonObject, signal: AbortSignal, onSent: () => void): Promise<unknown> {
    const typed = asText(args.command);
    if (isOn(args.secret)) rememberPassword(typed?.trim());
    // With nothing queued, the prompt now showing is the one that this line answers.
    if (typed !== undefined && this.#sender.waiting === 0) this.#hidePassword(typed);
    this.#assertOpen(signal);

    if (name === 'mud/read') return this.#sender.unread.take(isOn(args.raw));
    if (name !== 'mud/send') {
      const names = MUD_TOOLS.map((tool) => tool.name);
      throw new GabsError('tool_not_found', `A MUD has no tool "${name}". Use ${names.join(' or ')}.`, {
        candidates: closest(name, names),
      });
    }

    const command = checkCommand(typed, this.target.denyCommands);
    assertEncodable(command, this.connection.negotiation.charset);
    const sending = (): void => {
      this.#hidePassword(command);
      onSent();
    };
    return this.#sender.send({ command, raw: isOn(args.raw), signal, onSent: sending });
  }

  async #readState(params: JsonObject, signal: AbortSignal): Promise<unknown> {
    this.#assertOpen(signal);

    const components = [params.components ?? []].flat();
    if (!components.every((component) => typeof component === 'string')) {
      throw new GabsError('invalid_argument', '`components` must list GMCP names, as in ["Room","Char"].');
    }
    return { state: this.#state.snapshot(components), timestamp: Math.floor(Date.now() / 1000) };
  }

  silentMs(): number {
    return this.#sender.silentMs();
  }

  async audit(signal: AbortSignal): Promise<Departure[]> {
    this.#assertOpen(signal);
    return this.#audit.report({ gmcp: this.connection.negotiation.gmcp, beacons: this.#rounds.count > 0 });
  }

  async close(graceMs: number): Promise<void> {
    await atMost(graceMs, [], (signal) => abortable(this.#sender.drained, signal));
    this.connection.close('GABS closed the connection to the MUD.');
  }

  #assertOpen(signal: AbortSignal): void {
    signal.throwIfAborted();
    const { ended } = this.connection;
    if (ended.aborted) throw (ended.reason as GabsError).with({ mayHaveRun: false });
  }

  #hidePassword(command: string): void {
    const { lastLine, loggedIn } = this.connection;
    if (asks(lastLine, this.#prompts.password, loggedIn)) rememberPassword(command.trim());
    if (this.#login.usesConnect && !loggedIn) rememberPassword(passwordInConnect(command));
  }

  #receive(message: GmcpMessage): void {
    if (message.malformed) this.#audit.note('malformed', message.name);
    if (!this.#state.apply(message)) this.#audit.note('unstored', message.name);

    const beacon = beaconOf(message);
    if (beacon?.toLowerCase() === 'round') this.#rounds.begin();
    const channel = beacon ? `beacon/${beacon}` : `gmcp/${message.name}`;
    this.listener.event(channel, withoutPasswords(message.data));
  }
}
