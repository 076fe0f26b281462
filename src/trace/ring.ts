/** The latest items, bounded by count and by bytes. Items are numbered from 1 and keep their number. */
export class Ring<T> {
  #slots: ({ item: T; bytes: number } | undefined)[] = [];
  #head = 0;
  #bytes = 0;
  #last = 0;

  constructor(
    private readonly maxItems: number,
    private readonly maxBytes: number,
  ) {}

  /** The number of the newest item ever added. */
  get last(): number {
    return this.#last;
  }

  /** How many have been evicted, which is also the number of the last of them. */
  get evicted(): number {
    return this.#last - (this.#slots.length - this.#head);
  }

  push(item: T, bytes: number): void {
    this.#slots.push({ item, bytes });
    this.#bytes += bytes;
    this.#last++;

    while (this.#slots.length - this.#head > this.maxItems || this.#bytes > this.maxBytes) {
      this.#bytes -= this.#slots[this.#head]?.bytes ?? 0;
      this.#slots[this.#head++] = undefined;
    }
    // Compacting only now and then keeps eviction constant in time.
    if (this.#head > this.maxItems) [this.#slots, this.#head] = [this.#slots.slice(this.#head), 0];
  }

  /** What is still held after number `cursor`. */
  after(cursor: number): T[] {
    return this.#slots.slice(this.#head + Math.max(0, cursor - this.evicted)).map((slot) => slot?.item as T);
  }
}
