import { log } from '../../base/log.ts';
import { maskText } from '../../base/secrets.ts';
import type { Departure } from '../bridge.ts';

const faults = {
  malformed: 'GMCP messages that were malformed, and were passed on as text',
  oversized: 'Telnet frames that were dropped for their size',
  unstored: 'GMCP messages that were left out of the state because it was full',
};

type Fault = keyof typeof faults;

/** Counts what the bridge had to put up with. */
export class Audit {
  readonly #seen = new Map<Fault, { count: number; latest: string }>();

  note(fault: Fault, latest: string): void {
    const count = (this.#seen.get(fault)?.count ?? 0) + 1;
    this.#seen.set(fault, { count, latest });
    if (count === 1) log.warn(`${faults[fault]}: the first is ${latest}`);
  }

  report(server: { gmcp: boolean; beacons: boolean }): Departure[] {
    const messages = [...this.#seen].map(
      ([fault, { count, latest }]) => `${faults[fault]}: ${count}, most recently ${latest}.`,
    );

    if (!server.gmcp) messages.push('The server offers no GMCP, so there is text but no state.');
    if (!server.beacons) {
      messages.push(
        "No Playtest.Round beacon has come, so commands are paced by quiet periods. GoMud's playtest module sends one each round, after login on the AI port.",
      );
    }
    return messages.map((message) => ({ severity: 'warning', message: maskText(message) }));
  }
}
