import { toJson } from '../../base/json.ts';
import { BOUNDS } from './bounds.ts';

export const TELNET = {
  IAC: 255,
  DONT: 254,
  DO: 253,
  WONT: 252,
  WILL: 251,
  SB: 250,
  GA: 249,
  SE: 240,
  EOR: 239,
} as const;

export const OPTION = { ECHO: 1, TIMING_MARK: 6, EOR: 25, CHARSET: 42, GMCP: 201 } as const;

const { IAC, DONT, WILL, SB, GA, SE, EOR } = TELNET;

export interface TelnetListener {
  data(bytes: Buffer): void;
  /** The server marked the end of a prompt. */
  prompt(): void;
  negotiation(verb: number, option: number): void;
  subnegotiation(option: number, payload: Buffer): void;
  /** A subnegotiation passed the bound and was dropped. */
  oversized(option: number, bytes: number): void;
}

/** Separates telnet's commands from the data. What it reports does not depend on how reads are cut. */
export class TelnetParser {
  #expecting: 'data' | 'command' | 'option' | 'frame-option' = 'data';
  #verb = 0;
  #frame: { option: number; parts: Buffer[]; bytes: number } | undefined;

  constructor(private readonly listener: TelnetListener) {}

  push(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; at++) {
      if (this.#expecting !== 'data') {
        this.#control(chunk.readUInt8(at));
        continue;
      }

      const command = chunk.indexOf(IAC, at);
      const end = command === -1 ? chunk.length : command;
      if (end > at) this.#data(chunk.subarray(at, end));
      if (command !== -1) this.#expecting = 'command';
      at = end;
    }
  }

  #data(bytes: Buffer): void {
    const frame = this.#frame;
    if (!frame) {
      this.listener.data(bytes);
      return;
    }

    frame.bytes += bytes.length;
    if (frame.bytes <= BOUNDS.frameBytes) frame.parts.push(bytes);
  }

  #control(byte: number): void {
    const expected = this.#expecting;
    this.#expecting = 'data';

    if (expected === 'option') this.listener.negotiation(this.#verb, byte);
    else if (expected === 'frame-option') this.#frame = { option: byte, parts: [], bytes: 0 };
    else if (byte === IAC) this.#data(Buffer.of(IAC));
    else this.#command(byte);
  }

  #command(byte: number): void {
    // Any command ends a subnegotiation, so a missing SE cannot swallow the rest of the session.
    this.#endFrame();

    if (byte === SB) {
      this.#expecting = 'frame-option';
    } else if (byte >= WILL && byte <= DONT) {
      this.#verb = byte;
      this.#expecting = 'option';
    } else if (byte === GA || byte === EOR) {
      this.listener.prompt();
    }
  }

  #endFrame(): void {
    const frame = this.#frame;
    if (!frame) return;

    this.#frame = undefined;
    if (frame.bytes > BOUNDS.frameBytes) this.listener.oversized(frame.option, frame.bytes);
    else this.listener.subnegotiation(frame.option, Buffer.concat(frame.parts));
  }
}

/** The payload is UTF-8, which never contains the byte IAC and so needs no escaping. */
export function encodeFrame(option: number, payload: Buffer): Buffer {
  return Buffer.concat([Buffer.of(IAC, SB, option), payload, Buffer.of(IAC, SE)]);
}

export const encodeGmcp = (name: string, data: unknown): Buffer =>
  encodeFrame(OPTION.GMCP, Buffer.from(`${name} ${toJson(data)}`));
