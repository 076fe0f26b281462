import { setMaxListeners } from 'node:events';
import { connect } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import x11, { type Setup } from 'x11';
import { GabsError } from '../../../base/errors.ts';
import { toJson } from '../../../base/json.ts';
import { abortable, within } from '../../../base/waiting.ts';
import type { DisplayAddress } from '../../display/address.ts';
import { COOKIE_KIND, readCookie } from '../../display/authority.ts';
import {
  type Callback,
  type Extensions,
  INPUT_ONLY,
  type Order,
  type Replies,
  SUBSTRUCTURE_NOTIFY,
} from './protocol.ts';

const ANSWER_MS = 10_000;
/** Connections are kept between calls, since a bare X server resets when its last client leaves. */
const IDLE_MS = 60_000;

const open = new Map<string, Promise<Connection>>();

/** The shared connection to a display. It keeps no process alive, and closes itself when idle. */
export function connectionTo(address: DisplayAddress): Promise<Connection> {
  const key = toJson(address);
  const connection = open.get(key) ?? dial(address, () => open.delete(key));
  open.set(key, connection);
  return connection;
}

function answer<T>(ask: (done: Callback<T>) => void, closed: AbortSignal): Promise<T> {
  const answered = new Promise<T>((resolve, reject) =>
    ask((error, value) => {
      if (error) reject(error);
      else resolve(value);
      // Tells the package that the error is dealt with.
      return true;
    }),
  );
  const silent = (): GabsError =>
    new GabsError('connection_lost', 'The X server does not answer. Try again.');
  return within(ANSWER_MS, [closed], silent, (signal) => abortable(answered, signal));
}

async function dial({ DISPLAY, XAUTHORITY }: DisplayAddress, onClose: () => void): Promise<Connection> {
  const { host, displayNum, screenNum } = x11.parseDisplay(DISPLAY);
  const cookie = readCookie(XAUTHORITY || join(homedir(), '.Xauthority'), displayNum);
  const auth = { name: cookie ? COOKIE_KIND : '', data: cookie ?? '' };
  const isLocal = host === '' || host === 'unix';
  const socket = isLocal
    ? connect(`/tmp/.X11-unix/X${displayNum}`)
    : connect(6000 + Number(displayNum), host);

  // The greeting goes in one write. A server that refuses it in parts hangs up before its reason is read.
  socket.once('connect', () => {
    socket.cork();
    process.nextTick(() => socket.uncork());
  });

  const closed = new AbortController();
  setMaxListeners(0, closed.signal);
  socket.unref().setTimeout(IDLE_MS, () => socket.destroy());
  socket.on('close', () => {
    onClose();
    closed.abort(
      new GabsError('connection_lost', `The display ${DISPLAY} has closed. Check that the game still runs.`),
    );
  });

  try {
    const setup = await answer<Setup>((done) => {
      // Later errors are of orders about a window that has just gone, and change nothing.
      x11.createClient({ display: DISPLAY, stream: socket, auth }, done).on('error', done);
    }, closed.signal);
    return new Connection(setup, Number(screenNum), isLocal, closed.signal);
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

export class Connection {
  readonly root: number;
  /** A window of ours that is never shown. */
  readonly hidden: number;

  constructor(
    readonly setup: Setup,
    screen: number,
    readonly isLocal: boolean,
    private readonly closed: AbortSignal,
  ) {
    // The package shares one table of atoms between displays, whose numbers differ.
    setup.client.atoms = {};
    setup.client.atom_names = {};
    this.root = setup.screen[screen]?.root ?? 0;
    this.hidden = setup.client.AllocID();
    this.order('CreateWindow', this.hidden, this.root, 0, 0, 1, 1, 0, 0, INPUT_ONLY, 0, {});
    // Answers to a ping are sent to the root.
    this.order('ChangeWindowAttributes', this.root, { eventMask: SUBSTRUCTURE_NOTIFY });
  }

  order(name: Order | keyof Replies | 'require', ...args: unknown[]): void {
    Reflect.get(this.setup.client, name).apply(this.setup.client, args);
  }

  answer<T>(ask: (done: Callback<T>) => void): Promise<T> {
    return answer(ask, this.closed);
  }

  ask<Name extends keyof Replies>(name: Name, ...args: unknown[]): Promise<Replies[Name]> {
    return this.answer((done) => this.order(name, ...args, done));
  }

  /** Resolves once the server has carried out every order so far. */
  async sync(): Promise<void> {
    await this.ask('GetInputFocus');
  }

  extension<Name extends keyof Extensions>(name: Name): Promise<Extensions[Name] | undefined> {
    return unlessRefused(this.answer((done) => this.order('require', name, done)));
  }

  atom(name: string): Promise<number> {
    return this.ask('InternAtom', false, name);
  }

  /** Empty if the window lacks it. */
  async property(window: number, name: string): Promise<Buffer> {
    return (await this.ask('GetProperty', 0, window, await this.atom(name), 0, 0, 256)).data;
  }

  async numbers(window: number, name: string): Promise<number[]> {
    const bytes = await this.property(window, name);
    return Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(4 * index));
  }
}

/** The server refuses a request about a window that has gone, which can happen at any moment. */
export function unlessRefused<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error: unknown) => {
    if (error instanceof GabsError) throw error;
    return undefined;
  });
}
