import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';

export interface FakeMudOptions {
  /** Default: a free one. */
  port?: number;
  /** Name to password. Default: `ACCOUNT`. */
  accounts?: Record<string, string>;
  gmcp?: boolean;
  beacons?: boolean;
  /** 0 leaves the rounds to `nextRound()`. */
  roundMs?: number;
  commandsPerRound?: number;
  /** A line this soon after the last accepted one is echoed and lost. */
  turnMs?: number;
  maxConnections?: number;
  texts?: Partial<typeof TEXTS>;
}

export const ACCOUNT = { user: 'tester', password: 'tiger-lily-7' };

const ROOMS = {
  1: { name: 'Town Square', exits: { north: 2, east: 3 } },
  2: { name: 'Market Street', exits: { south: 1, north: 4 } },
  3: { name: 'The Inn', exits: { west: 1 } },
  4: { name: 'Dark Forest', exits: { south: 2 } },
};

const TEXTS = {
  user: 'username (or "new"): ',
  password: 'password: ',
  kick: 'User is already connected. Kick them? [y/n]: ',
  failed: 'Nope. Bye!',
  dropped: 'Command dropped — AI rate limit (2/round). Wait for the next round.',
};

const ERASE = '\x1b[G\x1b[2K';
const PROMPT = Buffer.concat([Buffer.from(`${ERASE}[☀️ HP:6/6]:`), Buffer.of(255, 249)]);

export const gmcpFrame = (text: string) =>
  Buffer.concat([Buffer.of(255, 250, 201), Buffer.from(text), Buffer.of(255, 240)]);

export async function startFakeMud(options: FakeMudOptions = {}) {
  const mud = new FakeMud(options);
  await once(mud.server.listen(options.port ?? 0, '127.0.0.1'), 'listening');
  return mud;
}

/** A small MUD with GoMud's habits: each read is one unit, rounds limit commands, prompts come at any time. */
class FakeMud {
  /** In-game commands that ran, in order. */
  readonly accepted: string[] = [];
  /** Commands that were refused with the rate-limit notice, and those lost without a word. */
  readonly dropped: string[] = [];
  readonly lost: string[] = [];
  /** Every line read, login answers included. */
  readonly received: string[] = [];
  readonly players = new Set<Player>();
  readonly server = createServer({ noDelay: true }, (socket) => this.#admit(socket));
  readonly options;
  round = 1000;
  readonly #timer;

  constructor(options: FakeMudOptions) {
    this.options = {
      gmcp: true,
      beacons: true,
      roundMs: 300,
      commandsPerRound: 2,
      turnMs: 50,
      maxConnections: 20,
      ...options,
      accounts: new Map(Object.entries(options.accounts ?? { [ACCOUNT.user]: ACCOUNT.password })),
      texts: { ...TEXTS, ...options.texts },
    };
    if (this.options.roundMs > 0) this.#timer = setInterval(() => this.nextRound(), this.options.roundMs);
  }

  get port() {
    return (this.server.address() as AddressInfo).port;
  }

  nextRound() {
    this.round++;
    for (const player of this.players) player.beginRound();
  }

  /** A line that everyone in the game sees, followed by their prompt. */
  broadcast(line: string) {
    for (const player of this.players) if (player.name) player.tell(line);
  }

  /** Exactly these bytes, to every connection. */
  write(bytes: string | Buffer) {
    for (const { socket } of this.players) socket.write(bytes);
  }

  hangUp(lastWords = '') {
    for (const { socket } of this.players) socket.end(lastWords);
  }

  async close() {
    clearInterval(this.#timer);
    for (const { socket } of this.players) socket.destroy();
    await new Promise((resolve) => this.server.close(resolve));
  }

  #admit(socket: Socket) {
    socket.on('error', () => socket.destroy());
    if (this.players.size >= this.options.maxConnections) {
      socket.resume().end('\n!!! AI connection pool is full. Try again later. !!!\n');
      return;
    }

    const player = new Player(this, socket);
    this.players.add(player);
    socket.on('close', () => this.players.delete(player));
  }
}

class Player {
  name = '';
  #room = 1;
  #gmcp = false;
  #line = '';
  #used = 0;
  #acceptedAt = 0;
  #answer: ((line: string) => void) | undefined;

  constructor(
    private readonly mud: FakeMud,
    readonly socket: Socket,
  ) {
    socket.on('data', (chunk) => this.#read(chunk));
    socket.write(Buffer.of(255, 251, 3, 255, 251, 1, 255, 253, 31, 255, 251, 3));
    if (mud.options.gmcp) socket.write(Buffer.of(255, 251, 201));
    socket.write('\x1b[6n\x1b[1;32mWelcome to Fakeholm\x1b[0m\r\r\n');
    void this.#logIn();
  }

  tell(text: string) {
    this.socket.write(Buffer.concat([Buffer.from(`${ERASE}${text}\r\n`), PROMPT]));
  }

  beginRound() {
    this.#used = 0;
    if (!this.name || !this.mud.options.beacons) return;
    this.#send('Playtest.Round', { round: this.mud.round, hp: 6, hp_max: 6, room_id: this.#room });
  }

  #send(name: string, data: unknown) {
    if (this.#gmcp) this.socket.write(gmcpFrame(`${name} ${JSON.stringify(data)}`));
  }

  #ask(prompt: string) {
    this.socket.write(prompt);
    return new Promise<string>((resolve) => {
      this.#answer = resolve;
    });
  }

  async #logIn() {
    const { accounts, texts } = this.mud.options;
    let name = await this.#ask(texts.user);

    if (name === 'new') {
      name = await this.#ask('This will be your username.\r\nChoose your username: ');
      accounts.set(name, await this.#ask('Choose your password: '));
    } else if ((await this.#ask(texts.password)) !== accounts.get(name)) {
      return this.socket.end(`${accounts.has(name) ? texts.failed : 'Invalid login.'}\r\n`);
    }

    const twin = [...this.mud.players].find((player) => player.name === name);
    if (twin && (await this.#ask(texts.kick)) !== 'y') return this.socket.end();
    twin?.socket.end('You were kicked.\r\n');

    this.name = name;
    this.#send('Char', { Info: { name }, Vitals: { hp: 6, hp_max: 6 } });
    this.#enter(1);
  }

  #read(chunk: Buffer) {
    if (chunk[0] === 255) {
      this.#gmcp ||= this.mud.options.gmcp && chunk.includes(Buffer.of(255, 253, 201));
      return;
    }

    // Two lines in one read run together.
    this.#line += chunk.toString().replace(/[\r\n]/g, '');
    if (chunk.at(-1) !== 10) return;
    const line = this.#line;
    this.#line = '';
    this.mud.received.push(line);

    this.socket.write(`${this.name ? line : ''}\r\r\n`);
    if (this.name) this.#admit(line);
    else this.#answer?.(line);
  }

  #admit(line: string) {
    const { turnMs, commandsPerRound, texts } = this.mud.options;

    if (Date.now() - this.#acceptedAt < turnMs) {
      this.mud.lost.push(line);
    } else if (++this.#used > commandsPerRound) {
      this.mud.dropped.push(line);
      this.socket.write(`${texts.dropped}\r\r\n`);
    } else {
      this.#acceptedAt = Date.now();
      this.mud.accepted.push(line);
      this.#run(line);
    }
  }

  #run(line: string) {
    const [verb = '', ...words] = line.trim().split(' ');
    const text = words.join(' ');
    const exit = ROOMS[this.#room].exits[verb];

    if (typeof exit === 'number') return this.#enter(exit);
    if (verb === 'look') return this.#look();
    if (verb === 'quit') return this.socket.end('Farewell.\r\n');
    if (verb === 'mute') return;
    if (verb !== 'say') return this.tell(`${verb} not recognized. Type help for commands.`);

    for (const player of this.mud.players) {
      if (!player.name) continue;
      player.#send('Comm.Channel', { channel: 'say', sender: this.name, source: 'player', text });
      player.tell(player === this ? `You say, "${text}"` : `${this.name} says, "${text}"`);
    }
  }

  #enter(room: number) {
    this.#room = room;
    this.#send('Room.Info', { num: room, area: 'Fakeholm', ...ROOMS[room] });
    this.#look();
  }

  #look() {
    const { name, exits } = ROOMS[this.#room];
    this.tell(`\x1b[1m${name}\x1b[0m\r\nExits: ${Object.keys(exits).join(', ')}`);
  }
}
