import { VERSION } from '../../base/version.ts';
import { BOUNDS } from './bounds.ts';
import { CHARSET, chooseCharset } from './charset.ts';
import type { MudTarget } from './target.ts';
import { encodeFrame, encodeGmcp, OPTION, TELNET } from './telnet.ts';

const { IAC, DO, DONT, WILL, WONT } = TELNET;

const MODULES = ['Char 1', 'Room 1', 'Comm 1', 'Party 1', 'Playtest 1'];

/** What the server may do, and what it may ask of us. */
const ACCEPTED: Record<number, number[]> = {
  [WILL]: [OPTION.GMCP, OPTION.EOR, OPTION.CHARSET],
  [DO]: [OPTION.CHARSET],
};

/**
 * Accepts GMCP, end-of-record and CHARSET, and refuses the rest. A request is answered only if it changes
 * something, so no server can start a loop.
 */
export class Negotiation {
  gmcp = false;
  /** GoMud echoes even when told not to, so its offer is what counts. */
  offersEcho = false;
  charset: string;
  /** TinyMUX curls its quotes once it may, and scenarios expect the straight ones of its ASCII. */
  straightensQuotes = false;

  readonly #modules: string[];
  /** The requests that stand answered. A server withdraws its options for a hot reboot, and then offers them again. */
  readonly #answered = new Set<string>();
  #answers = 0;

  constructor({ encoding = 'utf-8', gmcpModules = [] }: Pick<MudTarget, 'encoding' | 'gmcpModules'> = {}) {
    this.charset = encoding;
    const further = gmcpModules.map((name) =>
      /\s\d+$/.test(name.trim()) ? name.trim() : `${name.trim()} 1`,
    );
    this.#modules = [...new Set([...MODULES, ...further])];
  }

  /** Whether the server has shown that it speaks telnet. */
  get hasBegun(): boolean {
    return this.#answers > 0;
  }

  answer(verb: number, option: number): Buffer | undefined {
    const isTheirs = verb === WILL || verb === WONT;
    const isOffer = verb === WILL || verb === DO;
    if (isTheirs && option === OPTION.ECHO) this.offersEcho = isOffer;
    if (isTheirs && option === OPTION.GMCP) this.gmcp = isOffer;

    const request = `${isTheirs} ${option}`;
    const isAccepted = ACCEPTED[isTheirs ? WILL : DO]?.includes(option);
    const changes = isOffer ? !this.#answered.has(request) : isAccepted && this.#answered.has(request);
    if (!changes || !this.#mayAnswer()) return undefined;
    if (isOffer) this.#answered.add(request);
    else this.#answered.delete(request);

    if (!isOffer || !isAccepted) return Buffer.of(IAC, isTheirs ? DONT : WONT, option);
    const consent = Buffer.of(IAC, isTheirs ? DO : WILL, option);
    if (option !== OPTION.GMCP) return consent;
    return Buffer.concat([
      consent,
      encodeGmcp('Core.Hello', { client: 'GABS', version: VERSION }),
      encodeGmcp('Core.Supports.Set', this.#modules),
    ]);
  }

  /** Answers a list of charsets, and takes up the one chosen. */
  answerCharsets(frame: Buffer): Buffer | undefined {
    if (frame[0] !== CHARSET.REQUEST || !this.#mayAnswer()) return undefined;

    const chosen = chooseCharset(frame.subarray(1), this.charset);
    if (!chosen) return encodeFrame(OPTION.CHARSET, Buffer.of(CHARSET.REJECTED));
    this.charset = chosen;
    this.straightensQuotes = /utf/i.test(chosen) && frame.includes('US-ASCII');
    return encodeFrame(OPTION.CHARSET, Buffer.concat([Buffer.of(CHARSET.ACCEPTED), Buffer.from(chosen)]));
  }

  #mayAnswer(): boolean {
    return this.#answers++ < BOUNDS.negotiations;
  }
}
