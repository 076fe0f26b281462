// How often each thing has been tried while each fact held. What failed without the key is untried with it.

const BITS = 21;
/** Beyond this share of the slots, too many tries would be taken for each other. */
const FULLEST = 0.25;

/** A fact that holds now, and how likely it is to change what a try does. */
export interface Circumstance {
  hash: number;
  share: number;
}

/** It always holds, and stands first among the circumstances. */
export const ALWAYS: Circumstance = { hash: 0, share: 1 };

export const slotOf = (fact: number, key: number, bits: number): number =>
  Math.imul(fact ^ Math.imul(key, 0x85ebca6b), 0x9e3779b1) >>> (32 - bits);

export class Tries {
  readonly #counts = new Uint16Array(2 ** BITS);
  #used = 0;

  note(key: number, circumstances: Circumstance[]): void {
    for (const { hash } of circumstances) {
      const slot = slotOf(hash, key, BITS);
      const count = this.#counts[slot] as number;
      this.#counts[slot] = Math.min(count + 1, 0xffff);
      if (count === 0 && ++this.#used > FULLEST * this.#counts.length) this.#fade();
    }
  }

  count(key: number, { hash }: Circumstance = ALWAYS): number {
    return this.#counts[slotOf(hash, key, BITS)] as number;
  }

  /** From the sum of the shares, for what is untried, towards 0. A lower `power` is for what takes many tries. */
  freshness(key: number, circumstances: Circumstance[], power = 2): number {
    let sum = 0;
    for (const one of circumstances) {
      const count = this.count(key, one);
      sum += count === 0 ? one.share : one.share / (1 + count) ** power;
    }
    return sum;
  }

  #fade(): void {
    this.#used = 0;
    for (const [slot, count] of this.#counts.entries()) {
      this.#counts[slot] = count >> 1;
      this.#used += Number(count > 1);
    }
  }
}
