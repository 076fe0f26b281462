import { VERSION } from '../../base/version.ts';
import { encodeGmcp, OPTION, TELNET } from './telnet.ts';

const { IAC, DO, DONT, WILL, WONT } = TELNET;

const MODULES = ['Char 1', 'Room 1', 'Comm 1', 'Party 1', 'Playtest 1'];

/** Accepts GMCP and refuses the rest. Each request is answered once, so no server can start a loop. */
export class Negotiation {
  gmcp = false;
  /** GoMud echoes even when told not to, so its offer is what counts. */
  offersEcho = false;
  readonly #answered = new Set<string>();

  answer(verb: number, option: number): Buffer | undefined {
    if (verb === WILL || verb === WONT) {
      if (option === OPTION.ECHO) this.offersEcho = verb === WILL;
      if (option === OPTION.GMCP) this.gmcp = verb === WILL;
    }

    const request = `${verb} ${option}`;
    if (verb === WONT || verb === DONT || this.#answered.has(request)) return undefined;
    this.#answered.add(request);

    if (verb === DO) return Buffer.of(IAC, WONT, option);
    if (option !== OPTION.GMCP) return Buffer.of(IAC, DONT, option);
    return Buffer.concat([
      Buffer.of(IAC, DO, option),
      encodeGmcp('Core.Hello', { client: 'GABS', version: VERSION }),
      encodeGmcp('Core.Supports.Set', MODULES),
    ]);
  }
}
